import { isBot } from "../../common/bots.ts";
import { LEFT } from "../../common/close-codes.ts";
import type { Cup, Room, Selection, Verdict } from "../api.ts";
import { checkResult, SET, START } from "../options/calls.ts";
import { checkOptions } from "../options/check.ts";
import { refused } from "../outbox/actions.ts";
import { UNDONE } from "../outbox/undo-log.ts";
import { Prediction } from "../prediction/prediction.ts";
import { stepByTimer } from "../prediction/timed-steps.ts";
import type { Session } from "../session/session.ts";
import { EMPTY, freeze } from "../state/json.ts";
import { checkSize, jsonSize, STATE_BYTES } from "../state/limits.ts";
import { copyOf, raised } from "../state/merge.ts";
import { checkSelection } from "../state/selectables.ts";
import { withGetters } from "./getters.ts";
import { loopOf } from "./loop.ts";

/** Keeps for later visits what a player says of themselves. */
export interface Remember {
  /** Returns a typed name as it will be asked for. */
  name(typed: string): string;
  choices(patch: Selection): void;
}

/** The public face of a session. */
export function roomOf(
  session: Session,
  madeFromCode: boolean,
  remember: Remember,
  shared = () => session.views.writable("shared"),
): Room {
  const { settings, replica, outbox, host, link, requests, saves, views, world } = session;
  const { spec } = settings;
  const prediction = new Prediction(session);
  const runDueSteps = settings.hasInput && !settings.hasLoop ? stepByTimer(session, prediction) : undefined;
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
  const leaderId = () => replica.facts.leader ?? replica.facts.host;
  const findSave = async (offer: boolean) => {
    const { ok, reason, found } = await requests.ask({ t: "peek", offer });
    if (!ok) throw new Error(reason);
    return !!found;
  };
  const andSend = <T>(result: T): T => {
    outbox.schedule(!settings.hasLoop);
    return result;
  };

  const refuseWithView = (call: string) => {
    if (spec.view) throw new Error(`${call} cannot be used with a view.`);
  };
  /** Only where something moves does it matter what the sender of an action saw. */
  const seenAt = () =>
    replica.welcome.aim && (world.pawns.time || replica.renderClock.seesMotion(performance.now()))
      ? prediction.scene.seenAt
      : 0;

  const methods = {
    spec,
    madeFromCode,
    signedIn: !!replica.welcome.signedIn,
    me: views.me,
    loop: loopOf(session, prediction, () => room),
    isBot,
    get onAction() {
      return host.onAction;
    },
    set onAction(handler) {
      host.onAction = handler;
      host.judgeSoon();
    },
    on: (event, listener) => session.events.on(event, listener),
    user: (id) => (replica.memberOf(id)?.signedIn ? EMPTY : null),
    eased: () => prediction.eased(),
    seenBy(id) {
      refuseWithView("seenBy");
      return prediction.seenBy(id);
    },
    input(patch) {
      runDueSteps?.();
      andSend(outbox.inputs.set(patch));
    },
    setPlayer(id, patch, options) {
      if (!isBot(id)) refuseWithView("setPlayer");
      if (options) checkOptions("setPlayer", options, SET);
      if (!world.replayed) views.term("setPlayer");
      world.setPlayer(id, patch, options);
    },
    async start(options = {}) {
      checkOptions("start", options, START);
      const { resume, from, save = true, keepSave } = options;
      const { match, deputy } = replica.facts;
      if (from !== undefined && !(resume && typeof from === "string")) {
        throw new TypeError('start: "from" is a player\'s id, and goes with "resume".');
      }
      if (!host.term && ![leaderId(), deputy].includes(replica.myId)) {
        throw new Error("Only the host or the leader can start the game.");
      }
      let isUndone = false;
      outbox.undoLog.onUndo(() => {
        isUndone = true;
      });
      await undefined; // the calling callback's writes, and its verdict, go first
      if (isUndone) throw new Error(UNDONE);
      session.flush();
      const how = { resume: !!resume, from, save: !!save, keepSave: !!keepSave };
      const { ok, reason } = await requests.ask({ t: "start", match, ...how });
      if (!ok) throw new Error(reason);
      // Until the others have heard of it too, what they send is for the old match.
      if (replica.members.size > 1) await new Promise((resolve) => setTimeout(resolve, settings.frameMs));
    },
    gameOver(result) {
      checkResult(result);
      if (replica.facts.phase !== "playing" || !host.term) return;
      host.term.end(result);
      saves.hurry();
      outbox.schedule();
    },
    // Between matches an action has the lobby's number, which tells it from one that came too late for its match.
    act: (name, data) =>
      attempt(() => andSend(outbox.actions.add(room.started ? room.match : 0, seenAt(), name, data))),
    fx(name, data) {
      if (world.stepTime !== undefined) prediction.raise(name, copyOf(data, "data"));
      if (!world.replayed) andSend(session.sendEffect(name, data));
    },
    save: (given) =>
      attempt(() => {
        if (!host.term) return refused(`Only the ${replica.facts.refereed ? "referee" : "host"} can save.`);
        const data = copyOf(given, "save");
        if (given === undefined) return refused("Pass the data to save, or null to delete the save.");
        checkSize("A save", jsonSize(data), STATE_BYTES);
        return saves.add(data, replica.facts.match, host.term.epoch);
      }),
    hasSave: () => findSave(false),
    offerSave: () => findSave(true),
    profile: (id) => (id === replica.myId ? session.profile.tree : EMPTY),
    setProfile: (id, patch) =>
      attempt(() =>
        replica.facts.refereed || id !== replica.myId
          ? refused("A profile is written by the referee, or without one by its own page.")
          : session.profile.set(patch),
      ),
    earn: (id, amounts): Promise<Verdict> => attempt(() => room.setProfile(id, raised(room.profile(id), amounts))),
    score: async () => refused("Only a referee scores."),
    spawn: (kind, fields) => andSend(outbox.things.spawn(replica.myId, world.thingTime, kind, fields)),
    change: (id, patch) => andSend(outbox.things.change(replica.myId, world.thingTime, id, patch)),
    remove: (id) => attempt(() => session.removeThing(id)),

    rename: (name) => requests.change({ t: "name", name: remember.name(name) }),
    chooseTeam(team) {
      if (!Number.isInteger(team) || team < 0 || team >= spec.teams) throw new RangeError(`There is no team ${team}.`);
      return requests.change({ t: "team", team });
    },
    choose: (values) =>
      attempt(() => {
        checkSelection("choices", spec.choices, values);
        remember.choices(values);
        return requests.change({ t: "choose", values: { ...values } });
      }),
    setSettings: (values) =>
      attempt(() => {
        checkSelection("settings", spec.settings, values);
        return requests.change({ t: "settings", values: { ...values } });
      }),
    setPrivate: (on) => requests.change({ t: "private", on: !!on }),
    kick: (player) => requests.change({ t: "kick", player: `${player}` }),
    touch: () => outbox.schedule(true),
    setVisible: (visible) => session.setPresence(visible ? "visible" : "hidden"),
    setSlowDrawing: (slow) => session.status.setSlowDrawing(slow),
    leave() {
      session.flush();
      link.send({ t: "leave" });
      session.closed({ code: LEFT, reason: "You left the room." });
    },
  } satisfies Partial<Room> & { onAction: Room["onAction"] };

  const room: Room = withGetters(methods, {
    code: () => replica.facts.code,
    match: () => replica.facts.match,
    phase: () => replica.facts.phase,
    started: () => replica.facts.phase === "playing",
    startsAt: () => replica.facts.startsAt / 1000,
    result: () => replica.facts.result,
    hostId: () => replica.facts.host || null,
    refereed: () => replica.facts.refereed,
    isHost: () => !!host.term,
    leaderId,
    isLeader: () => leaderId() === replica.myId,
    deputyId: () => replica.facts.deputy,
    savedGames: () => replica.facts.savedGames,
    unsaved: () => replica.facts.unsaved ?? saves.problem,
    now: () => link.now() / 1000,
    local: () => link.local,
    online: () => link.up && !link.local,
    nameWasTaken: () => !!replica.members.get(replica.welcome.you)?.numbered,
    alone: () => replica.facts.alone,
    isPrivate: () => replica.facts.private,
    quick: () => !!replica.facts.quick,
    nextAt: () => (replica.facts.nextAt ?? 0) / 1000,
    settings: () => replica.facts.settings,
    closed: () => session.ending,
    closesAt: () => replica.facts.closesAt / 1000,
    rate: () => session.rate,
    rtt: () => link.rtt,
    players: () => views.players,
    shared,
    secrets: () => views.writable("secrets"),
    notes: () => views.writable("notes"),
    teams: () =>
      Array.from({ length: spec.teams }, (_, index) =>
        [...replica.members.values()].filter(({ team }) => team === index).map(({ id }) => id),
      ),
    seats: () => replica.facts.seats,
    cup() {
      const told = replica.facts.cup;
      if (told !== cup.told) cup = { told, shown: told && freeze({ ...told, nextAt: told.nextAt / 1000 }) };
      return cup.shown;
    },
    things: () => outbox.things.at(world.thingTime),
    saved: () => replica.saved?.data ?? null,
    savedVersion: () => replica.saved?.version ?? null,
  });
  return room;
}
