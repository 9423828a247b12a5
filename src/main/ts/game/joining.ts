import type { JoinError, JoinOptions, Room, Spec } from "../room/api";
import { codeInAddress, showInAddress } from "./address";
import type { Ui } from "./ui/contract";

const LEFT = 1000;
const KICKED = 4005;
const IDLE = 4010;

/** A drop-in game always plays: in any public room if not the one asked for, and alone until a hub answers. */
async function dropIn(options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    const { code } = error as JoinError;
    if (code === "offline" || code === "busy" || location.protocol === "file:") {
      return tickcli.join({ ...options, local: true });
    }
    if (!options.code || code === "kicked") throw error;
    return dropIn({});
  }
}

/** Joins through the hub. Without one it plays offline, but never in place of a room that was asked for by code. */
export async function joinOrPlayOffline(spec: Spec, options: JoinOptions): Promise<Room> {
  if (spec.dropIn) return dropIn(options);
  try {
    return await tickcli.join(options);
  } catch (error) {
    // A hub refuses the origin of a page that was opened from a file.
    const noHub =
      (error as JoinError).code === "offline" || (location.protocol === "file:" && !/sign.in/i.test(`${error}`));
    if (!noHub || options.code) throw error;
    const min = spec.min ?? (spec.seats || (spec.cup ? 2 : 1));
    if (min > 1) throw new Error(`You are offline: this game needs ${min} players, and its hub cannot be reached.`);
    return tickcli.join({ local: true });
  }
}

/**
 * Sets out for the room in the page's address at once, so that a `tickcli.join` by the game comes after it. The
 * function returned keeps address and card in step with that room and every later one.
 */
export function joinFromAddress(spec: Spec): (ui: Ui, enter: (room: Room) => void) => void {
  const code = codeInAddress();
  const refusal = joinOrPlayOffline(spec, { code }).then(
    () => null,
    (error: JoinError) => error,
  );
  return async (ui, enter) => {
    const follow = (room: Room) => {
      showRoom(room, ui);
      enter(room);
    };
    tickcli.on("room", follow);
    if (tickcli.room) follow(tickcli.room);
    const error = await refusal;
    if (!error || tickcli.room) return;
    const hopeless = error.code === "bad-code" || error.code === "kicked";
    ui.show({ is: "out", message: error.message, code: hopeless ? null : (code ?? null) });
  };
}

function showRoom(room: Room, ui: Ui): void {
  showInAddress(room.code);
  room.on("rejoin", () => showInAddress(room.code));
  ui.show({ is: "in", room });
  room.on("close", ({ code, reason }) => {
    // The page has moved on to another room.
    if (tickcli.room) return;
    // After any other close, a lost seat included, the room may still run and take a late join.
    const final = code === KICKED || code === IDLE;
    if (final || code === LEFT) showInAddress("");
    ui.show({ is: "out", message: reason, code: final || room.alone ? null : room.code, idle: code === IDLE });
  });
}
