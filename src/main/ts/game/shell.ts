import type { JoinOptions, Room, Spec } from "../room/api.ts";
import { Engine } from "../rules/engine.ts";
import type { G, GameOptions } from "./api.ts";
import { completeG } from "./g.ts";
import { Input } from "./input/input.ts";
import { publicLink, withRoom } from "./invites/address.ts";
import { takeSecretFromAddress } from "./invites/identity.ts";
import { joinFromAddress, joinOrPlayOffline } from "./joining.ts";
import { loadExtras } from "./on-demand.ts";
import { Board } from "./screen/board.ts";
import { listen, useLifetime } from "./screen/lifetime.ts";
import { Pacer } from "./screen/pacer.ts";
import { completePage, createStage, element, whenBodyExists } from "./screen/page.ts";
import { screenLoop } from "./screen-loop.ts";
import { Speaker } from "./sound/speaker.ts";
import { speak } from "./speak.ts";
import { holdSeat, takeSeat } from "./succession.ts";
import type { Context } from "./ui/context.ts";
import { createUi, type Ui } from "./ui/index.ts";
import { chooseLanguage } from "./words/choose.ts";
import { words } from "./words/words.ts";

/** Milliseconds between two reports to the room that a person is at the controls. */
const TOUCH_GAP = 500;

/** As the script loads, since a game may read the address or a profile before it calls `Game`. */
let linkedSecret = takeSecretFromAddress();

/** Wires the parts of a game's page together, until `g.destroy`. */
export function createShell(options: GameOptions, title: string, spec: Spec): G {
  const life = new AbortController();
  const lifetime = life.signal;
  useLifetime(lifetime);
  /** The one that the page is in, or was in last. */
  let room: Room | undefined;
  /** There once the page has a body. */
  let ui: Ui | undefined;
  /** Settles when the extras are there, or have failed for now. */
  let extras: Promise<unknown> | undefined;
  let touchedAt = -Infinity;

  /** The game draws its own lobby, and that is what shows now. */
  const inOwnLobby = () => options.lobby === false && !!room && !room.started && !room.closed;

  const lang = chooseLanguage(options.lang || document.documentElement.lang, navigator.languages, options.text);
  const stage = createStage();
  const board = new Board(stage, options);
  const engine = new Engine(options, {
    tools: tickcli,
    boardSize: () => board.size,
    showError: (message) => ui?.showError(message),
    reportError: (error) => reportError(error),
  });
  const speaker = new Speaker();
  const pacer = new Pacer((measured) => ui?.context.extras?.paced(measured));
  const input = new Input(stage, board, options.buttons ?? [], {
    playing: () => engine.progress?.playing || inOwnLobby(),
    touched() {
      const now = performance.now();
      // The card reports its own buttons: reaching for "Keep it" must not take that button away.
      if (now - touchedAt < TOUCH_GAP || ui?.isCovering()) return;
      touchedAt = now;
      room?.touch();
    },
    pointed: ({ x, y }) => engine.callbacks.call("playing", "onPointer", x, y),
  });
  const loop = screenLoop(engine, board, input, pacer, inOwnLobby, lifetime);

  /** The card works without them, so a failure only leaves it to the next call. */
  function wantExtras(): Promise<unknown> {
    const { context, host, showError } = ui as Ui;
    extras ??= loadExtras(options.hub).then(
      async ({ create }) => {
        await words.ready;
        if (lifetime.aborted) return;
        context.extras = create(context, { words, host, showError, options, linkedSecret, lifetime });
        linkedSecret = null;
        context.redraw();
      },
      () => {
        extras = undefined;
      },
    );
    return extras;
  }

  async function move(how: JoinOptions): Promise<Room> {
    const { playedUntil } = loop;
    const { key } = options;
    // A page with a key has only that key's room.
    const next = await joinOrPlayOffline(spec, key ? { key } : how);
    ui?.context.extras?.moved(next, playedUntil);
    return next;
  }

  /** Returns what removes its listener. */
  function enter(next: Room): () => void {
    const lobby = !room && options.lobby;
    room = next;
    engine.enter(room, () => lobby && engine.callbacks.call("outside", "lobby", element("div", (ui as Ui).host)));
    return room.on("close", () => speaker.leaveRoom());
  }

  function destroy(): void {
    if (lifetime.aborted) return;
    life.abort();
    stage.remove();
    engine.leave();
    ui?.show(null);
    speaker.close();
    holdSeat(spec, options);
  }

  loop.fit();
  const about = { title, link: publicLink(options.inviteUrl) };
  tickcli.configure({ about, lang });
  const seat = takeSeat(spec, options, (kept) => !lifetime.aborted && joinFromAddress(spec, options, lifetime, kept));
  speak(lang, options, () => ui?.context.redraw());
  whenBodyExists(() => {
    if (lifetime.aborted) return;
    lifetime.addEventListener("abort", completePage(title, lang, board.el));
    document.body.append(stage);
    loop.fit();
    ui = createUi(
      options,
      {
        game: { ...spec, ...about } as Context["game"],
        inviteLink: (code) => withRoom(new URL(options.inviteUrl ?? location.href, document.baseURI), code),
        move,
      },
      { stage, board: board.el, sound: speaker, movedOn: wantExtras },
    );
    // Beside the join, which takes longer, so that the card's first paint has them without waiting.
    wantExtras();
    seat.then((follow) => follow && !lifetime.aborted && follow(ui as Ui, enter, wantExtras));
    listen("visibilitychange", () => pacer.pause());
    loop.start();
  });
  return completeG(engine, { lang, board, input, pacer, speaker, loop, destroy, ui: () => ui, room: () => room });
}
