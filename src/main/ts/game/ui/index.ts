import type { Room } from "../../room/api.ts";
import { type Question, question } from "./ask.ts";
import type { Context, Panel } from "./context.ts";
import type { Ui, UiOptions } from "./contract.ts";
import { button, card, isComposing } from "./controls.ts";
import { dismissByPress } from "./dismiss.ts";
import { type Child, h } from "./dom.ts";
import { cornerMenu, countdown, idleWarning, linkNotice, sayIfUndone, unsavedNotice } from "./hud.ts";
import { intermission, lobby } from "./lobby.ts";
import { sayIfNameWasTaken } from "./names.ts";
import { extras, loadExtras } from "./on-demand.ts";
import { resultBanner } from "./result.ts";
import { RoomList } from "./room-list.ts";
import { RoomSwitcher } from "./room-switcher.ts";
import { StartControls } from "./start.ts";
import { createSurface } from "./surface.ts";
import { outside } from "./ways-in.ts";

/** How long the end of a match stays in view before the card returns. */
const LAST_LOOK_MS = 1500;
const NOTICE_MS = 4000;
/** How often the UI looks at the clock during a countdown or a question. */
const CLOCK_MS = 100;
const MOST_ERRORS = 3;

/** Everything that lies over the game. Any change redraws all of it from the room's present state. */
export function createUi(options: UiOptions): Ui {
  let room: Room | null = null;
  let unfollow: (() => void) | undefined;
  /** The match and phase that `result` and `coverAt` were worked out for. */
  let stage = "";
  let wasPlaying = false;
  let result: Child;
  let coverAt = 0;
  let asking: Question | null = null;
  let errors: string[] = [];
  let notice = "";
  let noticeTimer = 0;
  let clockTimer = 0;
  let opener: HTMLElement | null = null;
  let queued = false;

  const ui = {
    ...options,
    panel: null as Panel | null,
    redraw,
    open(panel) {
      const from = surface.focused();
      if (!panel || panel === "menu") surface.refocus(opener);
      // Over a match the keys are the game's, unless it was they that opened the panel.
      opener = panel && panel !== "menu" && from?.matches(".cover *,:focus-visible") ? from : null;
      ui.panel = panel;
      redraw();
    },
    say(text) {
      notice = text;
      clearTimeout(noticeTimer);
      if (text) noticeTimer = setTimeout(ui.say, NOTICE_MS, "");
      redraw();
    },
    async attempt(request) {
      try {
        await request();
      } catch (error) {
        ui.say((error as Error).message);
      }
    },
    async report(within, change) {
      if (!within.online && !within.local) ui.say("That will take effect once you are reconnected.");
      const { ok, reason = "" } = await change;
      if (!ok && !within.closed) ui.say(reason);
      return ok;
    },
  } satisfies Context;
  const surface = createSurface(options.parent, redraw, () => room?.touch());
  const switcher = new RoomSwitcher(ui);
  const startControls = new StartControls(ui);
  const list = new RoomList(ui, switcher);

  function redraw(): void {
    if (!queued) queueMicrotask(draw);
    queued = true;
  }

  function noteStage(): void {
    const now = room ? `${room.match} ${room.phase} ${room.cup?.champion}` : "";
    if (now === stage) return;
    stage = now;
    result = room?.phase === "over" && resultBanner(room);
    coverAt = result && wasPlaying ? performance.now() + LAST_LOOK_MS : 0;
    wasPlaying = !!room?.started;
    ui.panel = null;
    // Ahead of the need, so that the bracket and the others' saves show at once.
    if (!extras && room && !room.local && (room.spec.cup || options.saves)) loadExtras().then(redraw);
  }

  function isCovering(): boolean {
    noteStage();
    if (options.dropIn) return !!switcher.refusal;
    return !room?.started && performance.now() >= coverAt;
  }

  function cover(): Child {
    if (switcher.refusal) return outside(ui, switcher, switcher.refusal);
    if (!room) return card(ui, "joining", "Connecting…");
    if (room.cup?.nextAt) return intermission(ui, room, room.cup, result);
    return lobby(ui, room, { switcher, startControls, list }, idleWarning(room), unsavedNotice(room, "p.note"), result);
  }

  function errorBox(): Child {
    const dismiss = button(".icon", "Dismiss", () => {
      errors = [];
    });
    return (
      errors.length > 0 && h(".error", { role: "alert" }, h("pre", { tabindex: "0" }, errors.join("\n\n")), dismiss)
    );
  }

  function draw(): void {
    queued = false;
    if (asking?.isOver(room)) asking.answer(null);
    const covering = isCovering();
    options.covers(covering);
    const inLobby = covering && !room?.cup?.nextAt;
    switcher.follow();
    startControls.follow(inLobby && (room?.online || room?.local) ? room : null);
    list.follow(inLobby && !document.hidden ? room : null);
    const counting = room && countdown(room);
    surface.draw(
      covering && cover(),
      counting,
      room && !inLobby && cornerMenu(ui, room),
      asking?.view(),
      h(
        ".notices",
        { "aria-live": "polite" },
        errorBox(),
        options.dropIn && switcher.status.is === "joining" && h("p.pill", {}, "Connecting…"),
        options.dropIn && result,
        room && !inLobby && idleWarning(room),
        room && !inLobby && unsavedNotice(room, "p.pill"),
        room && linkNotice(room),
        notice && h("p.pill", {}, notice),
      ),
    );
    clearTimeout(clockTimer);
    if (counting || asking || (result && !covering && !options.dropIn)) clockTimer = setTimeout(redraw, CLOCK_MS);
  }

  for (const event of ["visibilitychange", "fullscreenchange"]) document.addEventListener(event, redraw);
  dismissByPress(options.parent, () => {
    const wasOpen = !!ui.panel;
    if (wasOpen) ui.open(null);
    return wasOpen;
  });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || isComposing(event)) return;
      if (ui.panel) ui.open(null);
      else asking?.answer(null);
    },
    true,
  );
  redraw();

  return {
    get covering() {
      return isCovering();
    },
    show(next) {
      const before = room;
      switcher.status = next;
      room = next.is === "in" ? next.room : null;
      if (room !== before) {
        unfollow?.();
        unfollow = room?.on("change", redraw);
        stage = "new";
        wasPlaying = false;
        noteStage();
        if (room) sayIfNameWasTaken(ui, room);
        if (room) sayIfUndone(ui, room);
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
