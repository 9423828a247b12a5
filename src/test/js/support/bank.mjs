// A refereed game whose actions do whatever a test asks of profiles and boards.
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import { startMatch, until } from "../../../../tools/harness/clients.mjs";
import { fakeStorage, loadInRealm } from "./clients.mjs";

const RULES = `
  const count = (g, name) => g.shared.set({ [name]: (g.shared[name] ?? 0) + 1 });
  const coinsOf = (g, id) => g.profile(id).coins ?? 0;
  const buy = (g, id) => {
    if (coinsOf(g, id) < 1) return false;
    count(g, "bought");
    g.setProfile(id, { coins: coinsOf(g, id) - 1, items: (g.profile(id).items ?? 0) + 1 });
  };
  const actions = {
    ping: (g) => count(g, "pings"),
    buy,
    work(g, from) {
      count(g, "worked");
      g.setProfile(from, { coins: coinsOf(g, from) + 1 });
      g.score("work", from, 1);
    },
    // The next step runs it, and remembers that it has, as a rule would.
    inStep: (g, from, source) => g.shared.set({ due: { from, source } }),
    run: (g, from, source) => eval(source)(g, from),
  };
  const onAction = (g, from, name, data) => actions[name](g, from, data);
  const greet = (g, { id }) => g.shared.set({ greeted: { [id]: g.profile(id) } });
  const rules = {
    boards: { work: { keep: "sum", reset: "weekly" }, best: {}, lap: { keep: "lowest" }, last: { keep: "last" } },
    onAction,
    onLobbyAction: onAction,
    setup: (g) => g.shared.set({ atSetup: Object.fromEntries(g.players.map(({ id }) => [id, g.profile(id)])) }),
    onJoin: greet,
    onLeave: (g, { id }) => g.profile(id).countsLeaves && g.earn(id, { leaves: 1 }),
    host(g) {
      count(g, "steps");
      const { due } = g.shared;
      if (!due) return;
      g.shared.set({ due: null });
      eval(due.source)(g, due.from);
    },
  };`;

export const BANK = { namespace: "bank" };
export const BANK_WITH_BOTS = { namespace: "bots", bots: 2 };
export const BANK_FILES = {
  "bank/referee.js": `${RULES} Game({ ...rules, namespace: "bank" });`,
  "bots/referee.js": `${RULES} Game({ ...rules, namespace: "bots", multiplayer: { bots: 2 } });`,
};

/** One guest, who can open any number of tabs. `door` gives client options. Each tab leaves when the test ends. */
export function guest(t, door, spec = BANK, secret = randomUUID()) {
  const localStorage = fakeStorage([["roomhub.person", secret]]);
  const tab = (through) => {
    const client = loadInRealm({ localStorage, sessionStorage: fakeStorage(), structuredClone });
    client.configure({ WebSocket, spec, ...door(), ...through });
    t.after(() => client.room?.leave());
    return client;
  };
  return {
    tab,
    join: (options, through) => tab(through).join(options),
    /** In a match of their own. */
    async play(through) {
      const room = await tab(through).join();
      await startMatch(room);
      await until(() => room.shared.steps);
      return room;
    },
    /** As the database has them. */
    profile: async () => plain(await tab().profile()),
    board: async (name, options) => plain(await tab().board(name, options)),
  };
}

/** A copy from another realm, for deepEqual. */
export const plain = (value) => JSON.parse(JSON.stringify(value));

/** Runs the function's source in an action of that page's, with `g` and the page's id. */
export const inAction = async (room, run) => plain(await room.act("run", `${run}`));

/** The same in the rules' next step. */
export async function inStep(room, run) {
  await room.act("inStep", `${run}`);
  await until(() => !room.shared.due);
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
export const accepted = (verdicts) => verdicts.filter(({ ok }) => ok).length;
