import type { Cup, Loop, Room, Verdict } from "../api.ts";
import { checkOptions } from "../client/options.ts";
import { checkResult, START } from "../client/rules.ts";
import { LEFT } from "../link/link.ts";
import { freeze } from "../state/json.ts";
import { checkSize, jsonSize, STATE_BYTES } from "../state/limits.ts";
import { copyOf } from "../state/merge.ts";
import { refuseAssignment } from "../state/read-only.ts";
import { FRAME_MS, type Member, SHARED_SOURCE } from "../wire/messages.ts";
import { refused } from "./actions.ts";
import type { Session } from "./session.ts";

const BEAT_MS = 500;
/** For a page that does not host, where coasting is to cost next to nothing. */
const QUIET_BEAT_MS = 2000;

function loopOf(session: Session): Loop {
  const { mirror, outbox } = session;
  let beatAt = -Infinity;
  let indexed: typeof mirror.members | undefined;
  let byId = new Map<string, Member>();
  return {
    beat() {
      if (performance.now() - beatAt < (session.predicts && !outbox.duty ? QUIET_BEAT_MS : BEAT_MS)) return;
      beatAt = performance.now();
      outbox.beat = true;
      outbox.schedule();
    },
    step(at, run) {
      session.stepTime = at * 1000;
      try {
        run();
      } finally {
        session.stepTime = undefined;
      }
    },
    ready: () => session.becomeReady(),
    commit() {
      if (outbox.journal.isOpen) outbox.openJournal();
    },
    get sharedReady() {
      return mirror.isReady(SHARED_SOURCE) || (!!outbox.duty && outbox.ready);
    },
    get late() {
      return session.late;
    },
    get ended() {
      return !!outbox.duty?.ended;
    },
    isReady(playerId) {
      if (playerId === session.myId) return outbox.ready;
      if (indexed !== mirror.members) {
        indexed = mirror.members;
        byId = new Map([...indexed.values()].map((member) => [member.id, member]));
      }
      const member = byId.get(playerId);
      return !!member && (!member.loop || mirror.isReady(member.n));
    },
  };
}

/** Gives an object read-only properties that are always up to date. */
function withGetters<Base extends object, Live>(base: Base, getters: { [K in keyof Live]: () => Live[K] }) {
  for (const [name, get] of Object.entries<() => unknown>(getters)) {
    Object.defineProperty(base, name, { get, set: () => refuseAssignment(name), enumerable: true });
  }
  return base as Base & Readonly<Live>;
}

/** The public face of a session. `rememberName` keeps a typed name and returns it as it will be shown. */
export function roomOf(session: Session, madeFromCode: boolean, rememberName: (name: string) => string): Room {
  const { mirror, outbox, link, requests, saves, views, spec } = session;
  let cup: { readonly told: Cup | null; readonly shown: Cup | null } = { told: null, shown: null };

  /** For the calls that answer with a verdict and never reject. */
  const attempt = async (run: () => Verdict | Promise<Verdict>): Promise<Verdict> => {
    try {
      if (session.ending) return refused(session.ending.reason);
      return run();
    } catch (error) {
      return refused((error as Error).message);
    }
  };
  const leaderId = () => mirror.facts.leader ?? mirror.facts.host;
  const findSave = async (offer: boolean) => {
    const { ok, reason, found } = await requests.ask({ t: "peek", offer });
    if (!ok) throw new Error(reason);
    return !!found;
  };
  const andSend = <T>(result: T): T => {
    session.wrote(true);
    return result;
  };

  const methods = {
    spec,
    madeFromCode,
    signedIn: !!session.welcome.signedIn,
    me: views.me,
    loop: loopOf(session),
    get onAction() {
      return session.onAction;
    },
    set onAction(handler) {
      session.onAction = handler;
      Promise.resolve().then(() => session.judge());
    },
    on: (event, listener) => session.events.on(event, listener),
    eased: () => views.eased(),
    async start(options = {}) {
      checkOptions("start", options, START);
      const { resume, from, save = true, keepSave } = options;
      const { match, deputy } = mirror.facts;
      if (from !== undefined && !(resume && typeof from === "string")) {
        throw new TypeError('start: "from" is a player\'s id, and goes with "resume".');
      }
      if (!outbox.duty && ![leaderId(), deputy].includes(session.myId)) {
        throw new Error("Only the host or the leader can start the game.");
      }
      await undefined; // the calling callback's writes, and its verdict, go first
      session.flush();
      const how = { resume: !!resume, from, save: !!save, keepSave: !!keepSave };
      const { ok, reason } = await requests.ask({ t: "start", match, ...how });
      if (!ok) throw new Error(reason);
      // Until the others have heard of it too, what they send is for the old match.
      if (mirror.members.size > 1) await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    },
    gameOver(result) {
      checkResult(result);
      if (mirror.facts.phase !== "playing" || !outbox.duty) return;
      outbox.duty.end(result);
      saves.hurry();
      outbox.schedule();
    },
    act: (name, data) => attempt(() => andSend(outbox.actions.add(mirror.facts.match, name, data))),
    fx(name, data) {
      andSend(outbox.addEffect(name, data));
      if (!session.playsAlone) return;
      for (const effect of outbox.takeEffects()) {
        Promise.resolve().then(() => session.events.emit("fx", session.myId, effect.name, effect.data));
      }
    },
    save: (given) =>
      attempt(() => {
        if (!outbox.duty) return refused("Only the host can save.");
        const data = copyOf(given, "save");
        if (given === undefined) return refused("Pass the data to save, or null to delete the save.");
        checkSize("A save", jsonSize(data), STATE_BYTES);
        return saves.add(data);
      }),
    hasSave: () => findSave(false),
    offerSave: () => findSave(true),
    spawn: (kind, fields) => andSend(outbox.things.spawn(session.myId, session.stamp, kind, fields)),
    change: (id, patch) => andSend(outbox.things.change(session.myId, session.stamp, id, patch)),
    remove: (id) => attempt(() => session.removeThing(id)),

    rename: (name) => requests.change({ t: "name", name: rememberName(name) }),
    chooseTeam(team) {
      if (!Number.isInteger(team) || team < 0 || team >= spec.teams) throw new RangeError(`There is no team ${team}.`);
      return requests.change({ t: "team", team });
    },
    setPrivate: (on) => requests.change({ t: "private", on: !!on }),
    kick: (player) => requests.change({ t: "kick", player: `${player}` }),
    touch() {
      outbox.active = true;
      outbox.schedule();
    },
    setVisible: (visible) => session.setPresence(visible ? "visible" : "hidden"),
    setSlowDrawing: (slow) => session.setSlowDrawing(slow),
    leave() {
      session.flush();
      link.send({ t: "leave" });
      session.closed({ code: LEFT, reason: "You left the room." });
    },
  } satisfies Partial<Room> & { onAction: Room["onAction"] };

  return withGetters(methods, {
    code: () => mirror.facts.code,
    match: () => mirror.facts.match,
    phase: () => mirror.facts.phase,
    started: () => mirror.facts.phase === "playing",
    startsAt: () => mirror.facts.startsAt / 1000,
    result: () => mirror.facts.result,
    hostId: () => mirror.facts.host,
    isHost: () => !!outbox.duty,
    leaderId,
    isLeader: () => leaderId() === session.myId,
    deputyId: () => mirror.facts.deputy,
    savedGames: () => mirror.facts.savedGames,
    unsaved: () => mirror.facts.unsaved ?? saves.problem,
    now: () => link.now() / 1000,
    local: () => link.local,
    online: () => link.up && !link.local,
    alone: () => mirror.facts.alone,
    isPrivate: () => mirror.facts.private,
    closed: () => session.ending,
    closesAt: () => mirror.facts.closesAt / 1000,
    rate: () => session.rate,
    rtt: () => link.rtt,
    players: () => views.players,
    shared: () => views.writable("shared"),
    secrets: () => views.writable("secrets"),
    notes: () => views.writable("notes"),
    teams: () =>
      Array.from({ length: spec.teams }, (_, index) =>
        [...mirror.members.values()].filter(({ team }) => team === index).map(({ id }) => id),
      ),
    seats: () => mirror.facts.seats,
    cup() {
      const told = mirror.facts.cup;
      if (told !== cup.told) cup = { told, shown: told && freeze({ ...told, nextAt: told.nextAt / 1000 }) };
      return cup.shown;
    },
    things: () => outbox.things.at(session.stamp),
    saved: () => mirror.saved?.data ?? null,
    savedVersion: () => mirror.saved?.version ?? null,
  });
}
