import type { Room, View, Writable } from "../api.ts";
import type { Bot } from "../host/term.ts";
import { actionOf, refused, verdictOf } from "../outbox/actions.ts";
import type { Session } from "../session/session.ts";
import { EMPTY, freeze } from "../state/json.ts";
import { fieldsUnder } from "../state/pawns.ts";
import { MATCH_OVER } from "../wire/messages.ts";
import { withGetters } from "./getters.ts";

/** The host's room as one of its bots has it. Once the bot has left, or the rules run elsewhere, its calls do nothing. */
export function botRoom(session: Session, room: Room, id: string): Room {
  const { replica, outbox, host, views, world } = session;
  const member = () => replica.memberOf(id);
  const me = views.meOf(member, () => fieldsUnder(world.pawns, id, host.term?.bots.get(id)?.player.tree ?? EMPTY));
  // The host's own entry is its `me`, which has its secret.
  const shown = ({ players }: View) => players.map((p) => (p.id === id ? me : p === room.me ? { ...p } : p));
  const ifHere = <T>(run: (bot: Bot) => T) => {
    const bot = host.term?.bots.get(id);
    outbox.schedule();
    return bot && run(bot);
  };
  const eased = () => ({ players: shown(room), shared: room.shared });
  const refuse = async () => refused("A bot cannot do that.");
  const own = {
    me,
    isLeader: false,
    isHost: false,
    eased,
    seenBy: eased,
    choose: refuse,
    setSettings: refuse,
    save: refuse,
    profile: () => EMPTY,
    setProfile: refuse,
    earn: refuse,
    score: refuse,
    input: (patch) => ifHere(({ inputs }) => inputs.set(patch)),
    fx: (name, data) => ifHere(({ n }) => session.sendEffect(name, data, n)),
    spawn: (kind, fields) => ifHere(({ n }) => outbox.things.spawn(id, world.thingTime, kind, fields, n)) ?? "",
    change: (thing, patch) => ifHere(({ n }) => outbox.things.change(id, world.thingTime, thing, patch, n)),
    gameOver() {},
    async act(given, input) {
      try {
        const { name, data } = actionOf(given, input);
        return verdictOf(ifHere(() => host.judgeNow(id, name, data)) ?? MATCH_OVER);
      } catch (error) {
        return refused((error as Error).message);
      }
    },
  } satisfies Partial<Room>;
  return withGetters(Object.setPrototypeOf(own, room), {
    players: () => shown(room),
    secrets: () => freeze(me.secret === undefined ? {} : { [id]: me.secret }) as Writable,
  });
}
