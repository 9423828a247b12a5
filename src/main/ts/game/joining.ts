import { IDLE, KICKED, LEFT, MISMATCH, REPLACED } from "../common/close-codes.ts";
import type { Closed, JoinError, JoinOptions, Room, Spec } from "../room/api.ts";
import type { GameOptions } from "./api.ts";
import { roomInAddress, showInAddress, showInPortal } from "./invites/address.ts";
import { iframeMemory } from "./invites/iframe-memory.ts";
import { isOtherGame } from "./invites/refusal.ts";
import { explain } from "./ui/explain.ts";
import type { Ui } from "./ui/index.ts";
import type { PhraseKey } from "./words/english.ts";
import { t, words } from "./words/words.ts";

/** The phrase for each close code from `REPLACED` on. The two before it are for the game's author. */
const CLOSES: PhraseKey[] = ["replaced", "gone", "kicked", "full", "gone", "mismatch", "denied", "idle"];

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

async function playOffline(options: JoinOptions): Promise<Room> {
  await words.ready;
  return tickcli.join({ ...options, local: true, localName: t("offlineName") });
}

/** A drop-in game always plays: in any public room if not the one asked for, and alone until a hub answers. */
async function dropIn(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    const { code } = error as JoinError;
    if (code === "busy" || (await findsNoHub(error as JoinError, spec))) {
      return playOffline(options);
    }
    if (!options.code || code === "kicked" || isOtherGame(error as JoinError, spec)) throw error;
    return dropIn(spec, { spec });
  }
}

async function withLobby(spec: Spec, options: JoinOptions): Promise<Room> {
  try {
    return await tickcli.join(options);
  } catch (error) {
    const isRefused = options.key && !/offline|denied/.test((error as JoinError).code);
    if (options.code || isRefused || !(await findsNoHub(error as JoinError, spec))) throw error;
    const n = spec.min ?? (spec.seats || (spec.cup ? 2 : 1));
    // The card words a failure by its code.
    if (n > ((!spec.cup && spec.bots) || 1)) throw Object.assign(new Error(), { code: "needsHub", n });
    return playOffline({ spec });
  }
}

/** The game's join that is under way, if any. It gives the error. */
export let joining: Promise<JoinError | null> | undefined;

/** Joins through the hub. Without one it plays offline, but never in place of a room that was asked for by code. */
export function joinOrPlayOffline(spec: Spec, options: JoinOptions): Promise<Room> {
  // By the join's turn the client may have been configured for another game.
  const room = (spec.dropIn ? dropIn : withLobby)(spec, { ...options, spec });
  const over = (error: JoinError | null) => {
    if (joining === mine) joining = undefined;
    return error;
  };
  const mine: typeof joining = room.then(() => over(null), over);
  joining = mine;
  return room;
}

function codeIn(text: string | undefined): string | undefined {
  try {
    return text && tickcli.parseCode(text);
  } catch {
    return undefined;
  }
}

/**
 * Sets out for the room of the game's key, or else of the page's address, or else for the one `kept` from a former game.
 * It does so at once, so that a `tickcli.join` by the game comes after it. The function returned keeps address and card in
 * step with that room and every later one, until the `lifetime` ends.
 */
export function joinFromAddress(
  spec: Spec,
  { inviteUrl, key }: GameOptions,
  lifetime: AbortSignal,
  kept?: Room,
): (ui: Ui, enter: (room: Room) => () => void, loadExtras: () => Promise<unknown>) => void {
  const asked = key ? undefined : (roomInAddress() ?? kept?.code);
  const invited = codeIn(asked);
  const memory = iframeMemory(spec, invited);
  const join = (options: JoinOptions) => {
    joinOrPlayOffline(spec, options);
    return joining;
  };
  const remembered = key ? undefined : memory.code;
  // A room in the page has no code to be joined by.
  const stays = kept?.local && !kept.closed;
  const outcome = stays
    ? undefined
    : join(remembered ? { code: remembered, create: false } : key ? { key } : { code: asked });
  const remember = (code: string) => {
    showInAddress(code);
    showInPortal(inviteUrl, code);
    memory.remember(code);
  };
  return (ui, enter, loadExtras) => {
    // A room may outlast many games, and must not keep them alive.
    let stops: (() => void)[] = [];
    const follow = (room: Room) => {
      stops = [...showRoom(room, ui, remember), enter(room)];
    };
    const unfollow = tickcli.on("room", follow);
    lifetime.addEventListener("abort", () => {
      for (const stop of [unfollow, ...stops]) stop();
    });
    if (tickcli.room && tickcli.room !== kept) follow(tickcli.room);
    const settle = async (attempt: typeof outcome, code: string | undefined, hasOtherWay?: unknown) => {
      const error = await attempt;
      // The kept room is this game's only if the join has ended there, which it has not for another user.
      if (tickcli.room === kept && !lifetime.aborted) {
        if (error) kept.leave();
        else follow(kept);
      }
      if (!error) return;
      // What to say of a room that runs another game or version is among the extras.
      if (error.game) await loadExtras();
      await words.ready;
      if (tickcli.room || lifetime.aborted) return;
      const refusal = explain(ui.context, error, code, true);
      if (hasOtherWay && (!refusal.code || error.code === "full")) settle(join({ code: asked }), invited);
      else ui.show(null, refusal);
    };
    settle(outcome, remembered || invited, remembered);
  };
}

/** Returns what removes its listeners. */
function showRoom(room: Room, ui: Ui, remember: (code: string) => void): (() => void)[] {
  remember(room.code);
  ui.show(room);
  const closed = ({ code, reason }: Closed) => {
    // The page has moved on to another room.
    if (tickcli.room) return;
    const isOutdated = code === MISMATCH;
    const final = code === KICKED || code === IDLE;
    if (final || code === LEFT) remember("");
    const refusal = {
      message: t(code === LEFT ? "left" : (CLOSES[code - REPLACED] as PhraseKey)) || reason,
      // After any other close, a lost seat included, the room may still run and take a late join.
      code: final || isOutdated || room.alone ? undefined : room.code,
      reloadInto: isOutdated ? room.code : undefined,
      idle: code === IDLE,
    };
    ui.show(null, refusal);
  };
  return [room.on("rejoin", () => remember(room.code)), room.on("close", closed)];
}
