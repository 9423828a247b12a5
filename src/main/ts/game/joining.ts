import type { JoinError, JoinOptions, Room, Spec } from "../room/api";
import { codeInAddress, showInAddress } from "./address";
import type { Ui } from "./ui/contract";

const LEFT = 1000;
/** Close codes after which the same room is no use: gone, kicked and idle. */
const NO_WAY_BACK = [4004, 4005, 4010];

/** Joins through the hub. Without one it plays offline, but never in place of a room that was asked for by code. */
export async function joinOrPlayOffline(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    // A hub refuses the origin of a page that was opened from a file.
    const noHub = (error as JoinError).code === "offline" || location.protocol === "file:";
    if (!noHub || options.code) throw error;
    const min = spec.min ?? (spec.seats || (spec.cup ? 2 : 1));
    if (min > 1) throw new Error(`You are offline: this game needs ${min} players, and its hub cannot be reached.`);
    return tickcli.join({ local: true });
  }
}

/** Joins the room in the page's address, and keeps address and card in step with every room after it. */
export function followRooms(spec: Spec, ui: Ui, enter: (room: Room) => void): void {
  tickcli.on("room", (room) => {
    showInAddress(room.code);
    room.on("close", ({ code, reason }) => {
      if (tickcli.room && tickcli.room !== room) return;
      const final = NO_WAY_BACK.includes(code);
      if (final || code === LEFT) showInAddress("");
      const message = code === LEFT ? "You left the room." : reason;
      ui.show({ is: "out", message, code: final || room.alone ? null : room.code || null });
    });
    ui.show({ is: "in", room });
    enter(room);
  });

  const code = codeInAddress();
  ui.show({ is: "joining" });
  joinOrPlayOffline(spec, { code }).catch((error: JoinError) => {
    // The page's own script may have joined another room meanwhile.
    if (tickcli.room) return;
    const hopeless = error.code === "bad-code" || error.code === "kicked";
    ui.show({ is: "out", message: error.message, code: hopeless ? null : (code ?? null) });
  });
}
