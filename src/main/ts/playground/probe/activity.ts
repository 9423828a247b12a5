import { isAsync, isPromise } from "../../common/async.ts";
import type { Room } from "../../room/api.ts";
import type { ScreenHandle } from "../contract.ts";

/** Each screen logs what it sends. Of the rest, the witness logs the effects, and a screen that hosts the actions. */
export function logActivity(room: Room, handle: ScreenHandle): void {
  const { act, fx } = room;
  room.act = (name, data) => {
    const verdict = act(name, data);
    verdict.then(handle.log({ kind: "action", from: room.me.id, name, data }));
    return verdict;
  };
  room.fx = (name, data) => {
    fx(name, data);
    // A page that replays a step has only guessed at what the rules will raise.
    if (room.isHost || room.loop.stepTime === undefined) handle.log({ kind: "effect", from: room.me.id, name, data });
  };

  room.on("fx", (from, name, data) => {
    if (handle.witness && !handle.isScreen(from)) handle.log({ kind: "effect", from, name, data });
  });
  const install = Object.getOwnPropertyDescriptor(room, "onAction")?.set;
  let rules: Room["onAction"] = null;
  const judge: Room["onAction"] = (from, name, data) => {
    let ok = false;
    try {
      const verdict = rules?.(from, name, data);
      ok = verdict !== false && !isPromise(verdict);
      return verdict;
    } finally {
      if (!handle.isScreen(from)) handle.log({ kind: "action", from, name, data })({ ok });
    }
  };
  Object.defineProperty(room, "onAction", {
    get: () => rules,
    set(given: Room["onAction"]) {
      rules = given;
      // The room refuses an async one without calling it, so it has to see that one itself.
      install?.call(room, given && !isAsync(given) ? judge : given);
    },
  });
}
