import type { Loop } from "../api.ts";
import type { Session } from "../session/session.ts";
import { type Member, SHARED_SOURCE } from "../wire/messages.ts";

const BEAT_MS = 500;
/** For a page that does not host, where coasting is to cost next to nothing. */
const QUIET_BEAT_MS = 2000;

/** `room.loop`. */
export function loopOf({ settings, replica, outbox, host, sync }: Session): Loop {
  let beatAt = -Infinity;
  let indexed: typeof replica.members | undefined;
  let byId = new Map<string, Member>();
  return {
    beat() {
      if (performance.now() - beatAt < (settings.predicts && !host.term ? QUIET_BEAT_MS : BEAT_MS)) return;
      beatAt = performance.now();
      outbox.beat();
    },
    step(at, run) {
      outbox.stepTime = at * 1000;
      try {
        run();
      } finally {
        outbox.stepTime = undefined;
      }
    },
    ready: () => sync.becomeReady(),
    commit: () => host.commit(),
    get term() {
      return host.term?.serial ?? 0;
    },
    get sharedReady() {
      return replica.isReady(SHARED_SOURCE) || (!!host.term && outbox.ready);
    },
    get late() {
      return sync.late;
    },
    get ended() {
      return !!host.term?.ended;
    },
    isReady(playerId) {
      if (playerId === replica.myId) return outbox.ready;
      if (indexed !== replica.members) {
        indexed = replica.members;
        byId = new Map([...indexed.values()].map((member) => [member.id, member]));
      }
      const member = byId.get(playerId);
      return !!member && (!member.loop || replica.isReady(member.n));
    },
  };
}
