// roomhub-extras.js: what a page's first paint can do without, which is mostly the parts of the card that need a hub or an option.
import type { Room } from "../../room/api.ts";
import type { GameOptions } from "../api.ts";
import { useLifetime } from "../screen/lifetime.ts";
import { scriptAddress } from "../screen/load-script.ts";
import type { Context, Extras } from "../ui/context.ts";
import { type Child, h } from "../ui/dom.ts";
import { messageOf } from "../ui/explain.ts";
import { newRoomButton } from "../ui/outside.ts";
import { ENGLISH, EXTRA_ENGLISH, WORDED_ELSEWHERE } from "../words/english.ts";
import { t, useWords, type Words } from "../words/words.ts";
import { AdaptiveQuality } from "./adaptive-quality.ts";
import bracketCss from "./bracket.css";
import { bracket, intermission } from "./bracket.ts";
import { Codes } from "./codes.ts";
import { dismissByPress } from "./dismiss.ts";
import { errorBox } from "./error-box.ts";
import css from "./extras.css";
import { returnFocus } from "./focus-return.ts";
import { reloadIfBehind } from "./fresh-page.ts";
import { fullScreenButton } from "./full-screen.ts";
import { galleryLink } from "./gallery.ts";
import { growUpwards } from "./grow-upwards.ts";
import { Identity } from "./identity.ts";
import { LeaderBoard } from "./leader-board.ts";
import { explainMismatch, linkElsewhere, reloadButton } from "./mismatch.ts";
import { renameInMenu, renameOnCard, sayIfNameWasTaken } from "./names.ts";
import { deputyStatus, hostsLostLink, idleWarning, sayIfUndone, typoNote } from "./notices.ts";
import progressCss from "./progress.css";
import { isFresh, offersQuick, playNow, quickStart, quickStatus } from "./quick.ts";
import { RoomList } from "./room-list.ts";
import { freeSeats, row } from "./rows.ts";
import { saves } from "./saves.ts";
import { ignoreSecondKeys, shieldSecondTaps } from "./second-press.ts";
import settingsCss from "./settings.css";
import { SettingsForm } from "./settings.ts";
import { inMenu, playAloneButton, privacyButton, qr } from "./sharing.ts";
import { holdStillUnderPress } from "./still-press.ts";
import { keepAwake } from "./wake-lock.ts";

/** What game.js hands over besides the context. */
interface Page {
  readonly words: Words;
  readonly options: GameOptions;
  /** Has the UI's shadow root, and is a child of the stage. */
  readonly host: HTMLElement;
  /** What `takeSecretFromAddress` gave. */
  readonly linkedSecret: string | null;
  readonly lifetime: AbortSignal;
  showError(message: string): void;
}

function addPhrases({ words, options: { text = {} }, showError }: Page): void {
  const english = { ...ENGLISH, ...EXTRA_ENGLISH };
  useWords(words);
  for (const [key, phrase] of Object.entries(english)) words.phrases[key] ??= phrase;
  try {
    tickcli.checkOptions("Game text", text, [...Object.keys(english), ...WORDED_ELSEWHERE]);
  } catch (error) {
    showError(`${error}`);
    reportError(error);
  }
}

export function create(ui: Context, page: Page): Extras {
  useLifetime(page.lifetime);
  addPhrases(page);
  const shadow = page.host.shadowRoot as ShadowRoot;
  shadow.appendChild(document.createElement("style")).textContent = css + bracketCss + settingsCss + progressCss;
  const placeShield = shieldSecondTaps(shadow);
  ignoreSecondKeys(shadow);
  dismissByPress(page.host, () => {
    const wasOpen = !!ui.panel;
    if (wasOpen) ui.open(null);
    return wasOpen;
  });
  const focus = returnFocus(shadow);
  const fullScreen = fullScreenButton(ui, page.host.parentElement as HTMLElement);
  const stayAwake = keepAwake(page.lifetime);
  const identity = new Identity(ui, page.linkedSecret);
  const codes = new Codes(ui, (text) => identity.pasted(text));
  const { dropIn } = ui.game;
  const hasCard = !dropIn && page.options.lobby !== false;
  const [firstBoard] = Object.entries(page.options.boards ?? {});
  const board = firstBoard && (hasCard || dropIn) ? new LeaderBoard(...firstBoard, ui.redraw) : undefined;
  const steady = board && growUpwards(shadow, ".ranking");
  const list = new RoomList(ui);
  const settings = new SettingsForm(ui);
  const quality = new AdaptiveQuality(page.options.quality !== false);
  const wishes = () => settings.wishes();
  const gallery = galleryLink(page.options.hub || scriptAddress);
  const toGallery = (): Child => gallery && h("a.link.gallery", { href: gallery }, t("allGames"));
  // A page with a key has only that key's room.
  const roams = !page.options.key;
  let followed: Room | null = null;
  let unfollow: (() => void) | undefined;
  let showsLobby = false;

  return {
    follow(room, inLobby) {
      if (room !== followed) unfollow?.();
      if (room && room !== followed) {
        sayIfNameWasTaken(ui, room);
        unfollow = sayIfUndone(ui, room);
      }
      followed = room;
      showsLobby = inLobby;
      stayAwake(!!room?.started && !room.closed);
      codes.follow();
      board?.follow(room);
      steady?.before();
      list.follow(roams && inLobby && !document.hidden ? room : null);
    },
    holdsStill: holdStillUnderPress(shadow, ui.redraw),
    opens: focus.opens,
    drawn() {
      steady?.after();
      focus.drawn();
      // After what is new has taken the focus, which may scroll.
      queueMicrotask(placeShield);
    },
    moved: reloadIfBehind,
    paced(measured) {
      quality.judge(measured);
      followed?.setSlowDrawing(quality.starved);
      return quality.level;
    },
    mismatch(error, code, isFresh) {
      if (error.game) return explainMismatch(error.game, code, ui.game, isFresh);
      return error.code === "mismatch" ? { message: messageOf(error), code, reloadInto: code } : undefined;
    },
    outside(refusal) {
      return [
        [linkElsewhere(refusal), reloadButton(refusal)],
        [identity.question(), roams && h(".links", {}, codes.link()), codes.form(), toGallery()],
        (error) => codes.refusedAgain(refusal.code, error),
      ];
    },
    intermission: (room, result) => room.cup && intermission(ui, room, room.cup, result),
    status: (room) => quickStatus(room) || deputyStatus(room),
    notes: (room) => [
      identity.question(),
      idleWarning(room),
      typoNote(room),
      room.cup && bracket(room, room.cup),
      board?.view(),
    ],
    qr: (room) => qr(ui, room, page.options.hub),
    rename: (room) => renameOnCard(ui, room),
    row: (room, player) => row(ui, room, player, showsLobby),
    seats: freeSeats,
    settings: (room) => settings.view(room),
    start(room, starter) {
      if (room.quick) return quickStart(ui, room, starter);
      const [note, buttons, question] = page.options.save ? saves(ui, room, starter) : [];
      return [note, [isFresh(room) && playNow(ui, "", wishes), buttons], question];
    },
    links: (room, start) => [
      roams && [
        offersQuick(room) && !isFresh(room) && playNow(ui, ".link", wishes),
        codes.link(),
        privacyButton(ui, room, ".link"),
        (room.alone || room.quick) && newRoomButton(ui, ".link"),
        playAloneButton(ui, room, start),
      ],
      identity.button(room, ".link"),
    ],
    rooms: (room) => [codes.form(), identity.panel(room), list.view(room), toGallery()],
    errors: errorBox,
    menu(room) {
      const [top, bottom] = inMenu(ui, room);
      return [
        [top, dropIn && renameInMenu(ui, room)],
        [!hasCard && [identity.button(room, ""), identity.panel(room)], bottom],
        fullScreen(),
      ];
    },
    notices: (room, inLobby) => [
      !inLobby && [dropIn && board?.view(), identity.question(), idleWarning(room)],
      hostsLostLink(room),
    ],
  };
}
