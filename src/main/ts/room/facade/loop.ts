import type { Loop, Room } from "../api.ts";
import type { Prediction } from "../prediction/prediction.ts";
import type { Session } from "../session/session.ts";
import { EMPTY } from "../state/json.ts";
import { pawnOf } from "../state/pawns.ts";
import { SHARED_SOURCE } from "../wire/messages.ts";
import { botRoom } from "./bot-room.ts";

const BEAT_MS = 500;
/** For a page that does not host, where coasting is to cost next to nothing. */
const QUIET_BEAT_MS = 2000;

/** `room.loop`. */
export function loopOf(session: Session, prediction: Prediction, room: () => Room): Loop {
  const { settings, replica, outbox, host, sync, world, link } = session;
  const { smoothing, scene } = prediction;
  let beatAt = -Infinity;
  return {
    use(rules) {
      world.rules = rules;
      world.review();
    },
    beat() {
      if (!link.takesTurns) smoothing.beginFrame(link.now());
      outbox.things.framedAt = outbox.things.steppedAt;
      prediction.reconcile();
      if (performance.now() - beatAt < (settings.predicts && !host.term ? QUIET_BEAT_MS : BEAT_MS)) return;
      beatAt = performance.now();
      outbox.beat();
    },
    step: (at, run) => smoothing.step(at * 1000, () => outbox.step(at * 1000, run)),
    waits: (at) => prediction.waits(at * 1000),
    advance: (at, plays) => prediction.advance(at * 1000, plays),
    draw: (run) => prediction.draw(run),
    flight: (id) => outbox.things.flight(id, outbox.writeTime),
    placeAt: (id, time, viewer) => scene.placeAt(id, time * 1000, viewer),
    asBot: (id) => botRoom(session, room(), id),
    get lag() {
      return settings.predicts ? 0 : (link.now() + world.thingTime - outbox.writeTime - scene.seenAt) / 1000;
    },
    get stepTime() {
      return world.stepTime && world.stepTime / 1000;
    },
    greet(run) {
      run(world.pawns !== EMPTY);
      world.place();
    },
    ready: () => sync.becomeReady(),
    commit: () => host.commit(),
    get term() {
      return host.term?.serial ?? 0;
    },
    get sharedReady() {
      const published = replica.isReady(SHARED_SOURCE);
      return host.term ? published || outbox.ready : published && replica.isPlaced(replica.myId);
    },
    get late() {
      return sync.late;
    },
    get ended() {
      return !!host.term?.ended;
    },
    isReady(playerId) {
      if (playerId === replica.myId) return outbox.ready;
      const member = replica.memberOf(playerId);
      if (!member) return false;
      // One who moves is there to be seen, whatever their page says.
      if (pawnOf(replica.pawns, playerId).ack || host.term?.bots.has(playerId)) return true;
      return (!member.loop || replica.isReady(member.n)) && replica.isPlaced(playerId);
    },
  };
}
