import type { Room } from "../../room/api.ts";
import type { AskOptions, GameOptions } from "../api.ts";
import type { Refusal } from "../invites/refusal.ts";
import { listen } from "../screen/lifetime.ts";
import { element } from "../screen/page.ts";
import { t, words } from "../words/words.ts";
import { type Question, question } from "./ask.ts";
import type { Context } from "./context.ts";
import { card, isComposing } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { cornerMenu, countdown, linkNotice, pill, unsavedNotice } from "./hud.ts";
import { lobby } from "./lobby.ts";
import { outside } from "./outside.ts";
import { resultBanner } from "./result.ts";
import { StartControls } from "./start.ts";
import { createSurface } from "./surface.ts";

/** How long the end of a match stays in view before the card returns. */
const LAST_LOOK_MS = 1500;
const NOTICE_MS = 4000;
/** How often the UI looks at the clock during a countdown or a question. */
const CLOCK_MS = 100;
const MOST_ERRORS = 3;

/** What the lobby card, the corner menu and the notices need from the shell. */
export interface UiParts {
  /** The element that full screen enlarges. The UI lives in a shadow root inside it, above the game. */
  readonly stage: HTMLElement;
  /** It is inert while the card lies over it. */
  readonly board: HTMLElement;
  /** The mute switch. */
  readonly sound: { muted: boolean };
  /** The page is in another room, match or phase. */
  movedOn(): void;
}

export interface Ui {
  readonly context: Context;
  /** Has the shadow root. Its children show in the card's slot. */
  readonly host: HTMLElement;
  /** The card, or the bracket, lies over the game. */
  isCovering(): boolean;
  /** The UI follows a room's events by itself until the next call. */
  show(room: Room | null, refusal?: Refusal): void;
  /** Shows a game's error to its author. */
  showError(message: string): void;
  ask(options: AskOptions): Promise<string | null>;
}

/** Everything that lies over the game. Any change redraws all of it from the room's present state. */
export function createUi(
  options: GameOptions,
  shared: Pick<Context, "game" | "inviteLink" | "move">,
  { stage, board, sound, movedOn }: UiParts,
): Ui {
  const { dropIn } = shared.game;
  /** The card shows only for a page that is in no room. */
  const hasNoLobby = dropIn || options.lobby === false;
  let room: Room | null = null;
  let unfollow: (() => void) | undefined;
  /** The match and phase that `result` and `coverAt` were worked out for. */
  let moment = "";
  let wasPlaying = false;
  let result: (() => Tag) | undefined;
  let coverAt = 0;
  let asking: Question | null = null;
  const errors: string[] = [];
  let notice = "";
  let noticeTimer = 0;
  let clockTimer = 0;
  let queued = false;
  let hasWords = false;

  const ui: Context = {
    ...shared,
    redraw,
    open(panel) {
      ui.extras?.opens(panel);
      ui.panel = panel;
      redraw();
    },
    say(text) {
      notice = text;
      clearTimeout(noticeTimer);
      if (text) noticeTimer = setTimeout(ui.say, NOTICE_MS, "");
      redraw();
    },
  };
  const host = element("roomhub-ui" as "div", stage);
  const paint = createSurface(host, () => {
    room?.touch();
    redraw();
  });
  const startControls = new StartControls(ui, !!options.save);

  function redraw(): void {
    if (!queued) queueMicrotask(draw);
    queued = true;
  }

  function isCovering(): boolean {
    const now = room ? `${room.match} ${room.phase} ${room.cup?.champion}` : "";
    if (now !== moment) {
      moment = now;
      result = room?.phase === "over" ? resultBanner(room) : undefined;
      coverAt = result && wasPlaying ? performance.now() + LAST_LOOK_MS : 0;
      wasPlaying = !!room?.started;
      ui.panel = null;
      movedOn();
    }
    return hasNoLobby ? !!ui.refusal : !room?.started && performance.now() >= coverAt;
  }

  function cover(): Child {
    if (ui.refusal) return outside(ui, ui.refusal);
    if (!room) return card(ui, "joining", t("connecting"));
    if (room.cup?.nextAt) return ui.extras?.intermission(room, result?.()) || card(ui, "cup", "…", result?.());
    return lobby(ui, room, startControls, result?.(), options.lobby && h("div", {}, h("slot")));
  }

  function draw(): void {
    queued = false;
    if (asking?.isOver(room)) asking.answer(null);
    const covering = isCovering();
    board.toggleAttribute("inert", covering);
    if (!hasWords) {
      paint(covering && card(ui, "joining", "…"));
      return;
    }
    const inLobby = covering && !room?.cup?.nextAt;
    ui.extras?.follow(room, inLobby);
    startControls.follow(inLobby && (room?.online || room?.local) ? room : null);
    if (ui.extras?.holdsStill()) return;
    const counting = room && countdown(room);
    const more = room && ui.extras?.notices(room, inLobby);
    paint(
      covering && cover(),
      counting,
      room && !inLobby && cornerMenu(ui, room, sound),
      asking?.view(),
      h(
        ".notices",
        { "aria-live": "polite" },
        ui.extras?.errors(errors) || errors.map(pill),
        pill(!room && !covering && t("connecting")),
        dropIn && result?.(),
        more?.[0],
        room && !inLobby && unsavedNotice(room, "p.pill"),
        more?.[1] || (room && linkNotice(room)),
        pill(notice),
      ),
    );
    ui.extras?.drawn();
    clearTimeout(clockTimer);
    if (counting || asking || (result && !covering && !hasNoLobby)) clockTimer = setTimeout(redraw, CLOCK_MS);
  }

  listen("visibilitychange", redraw);
  listen("keydown", (event) => {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (ui.panel) ui.open(null);
    else asking?.answer(null);
  });
  words.ready.then(() => {
    hasWords = true;
    redraw();
  });
  redraw();

  return {
    context: ui,
    host,
    isCovering,
    show(next, refusal) {
      ui.refusal = refusal;
      if (next !== room) {
        room = next;
        unfollow?.();
        unfollow = room?.on("change", redraw);
        moment = "new";
        wasPlaying = false;
        isCovering();
      }
      redraw();
    },
    showError(message) {
      if (errors.length < MOST_ERRORS && !errors.includes(message)) errors.push(message);
      redraw();
    },
    ask(request) {
      asking?.answer(null);
      return new Promise((resolve) => {
        if (!room) return resolve(null);
        asking = question(request, room, (text) => {
          asking = null;
          resolve(text);
          redraw();
        });
        redraw();
      });
    },
  };
}
