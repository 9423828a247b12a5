import { IDLE, KICKED, LEFT, MISMATCH } from "../common/close-codes.ts";
import type { JoinError, JoinOptions, Room, RoomGame, Spec } from "../room/api.ts";
import { roomInAddress, showInAddress, showInPortal } from "./invites/address.ts";
import { iframeMemory } from "./invites/iframe-memory.ts";
import { isOtherGame, type Refusal } from "./invites/refusal.ts";
import type { Ui } from "./ui/contract.ts";
import { explain } from "./ui/explain.ts";
import { loadExtras } from "./ui/on-demand.ts";

/**
 * A hub may refuse the origin of a page that was opened from a file, and then it is as good as absent. It denies a
 * sign-in with the same code, but only the origin is checked for a room list too.
 */
async function findsNoHub(error: JoinError, spec: Spec): Promise<boolean> {
  if (location.protocol !== "file:") return error.code === "offline";
  if (error.code !== "denied") return true;
  // With a cause it is the game's token source that failed, and no hub was asked.
  if ("cause" in error) return false;
  return tickcli.rooms({ spec }).then(
    () => false,
    ({ code }: JoinError) => code !== "busy",
  );
}

/** A drop-in game always plays: in any public room if not the one asked for, and alone until a hub answers. */
async function dropIn(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    const { code } = error as JoinError;
    if (code === "busy" || (await findsNoHub(error as JoinError, spec))) {
      return tickcli.join({ ...options, local: true });
    }
    if (!options.code || code === "kicked" || isOtherGame(error as JoinError, spec)) throw error;
    return dropIn(spec, {});
  }
}

async function withLobby(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    if (options.code || !(await findsNoHub(error as JoinError, spec))) throw error;
    const min = spec.min ?? (spec.seats || (spec.cup ? 2 : 1));
    if (min > 1) throw new Error(`You are offline: this game needs ${min} players, and its hub cannot be reached.`);
    return tickcli.join({ local: true });
  }
}

/** Joins through the hub. Without one it plays offline, but never in place of a room that was asked for by code. */
export async function joinOrPlayOffline(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await (spec.dropIn ? dropIn : withLobby)(spec, options);
  } catch (error) {
    // What to say of a room that runs another game or version is among the extras.
    if ((error as JoinError).game) await loadExtras();
    throw error;
  }
}

function codeIn(text: string | undefined): string | undefined {
  try {
    return text && tickcli.parseCode(text);
  } catch {
    return undefined;
  }
}

/**
 * Sets out for the room in the page's address at once, so that a `tickcli.join` by the game comes after it. The
 * function returned keeps address and card in step with that room and every later one.
 */
export function joinFromAddress(
  spec: Spec,
  own: RoomGame,
  inviteUrl: string | null | undefined,
): (ui: Ui, enter: (room: Room) => void) => void {
  const asked = roomInAddress();
  const invited = codeIn(asked);
  const memory = iframeMemory(spec, invited);
  const join = (options: JoinOptions, code: string | undefined): Promise<Refusal | null> =>
    joinOrPlayOffline(spec, options).then(
      () => null,
      (error: JoinError) => {
        const refusal = explain(error, code, own, true);
        const isLost = options.create === false && (!refusal.code || error.code === "full");
        return isLost && !tickcli.room ? join({ code: asked }, invited) : refusal;
      },
    );
  const outcome = memory.code
    ? join({ code: memory.code, create: false }, memory.code)
    : join({ code: asked }, invited);
  const remember = (code: string) => {
    showInAddress(code);
    showInPortal(inviteUrl, code);
    memory.remember(code);
  };
  return async (ui, enter) => {
    const follow = (room: Room) => {
      showRoom(room, ui, remember);
      enter(room);
    };
    tickcli.on("room", follow);
    if (tickcli.room) follow(tickcli.room);
    const refusal = await outcome;
    if (refusal && !tickcli.room) ui.show({ is: "out", refusal });
  };
}

function showRoom(room: Room, ui: Ui, remember: (code: string) => void): void {
  remember(room.code);
  room.on("rejoin", () => remember(room.code));
  ui.show({ is: "in", room });
  room.on("close", ({ code, reason }) => {
    // The page has moved on to another room.
    if (tickcli.room) return;
    const isOutdated = code === MISMATCH;
    const final = code === KICKED || code === IDLE;
    if (final || code === LEFT) remember("");
    const refusal = {
      message: reason,
      // After any other close, a lost seat included, the room may still run and take a late join.
      code: final || isOutdated || room.alone ? undefined : room.code,
      reloadInto: isOutdated ? room.code : undefined,
      idle: code === IDLE,
    };
    ui.show({ is: "out", refusal });
  });
}
