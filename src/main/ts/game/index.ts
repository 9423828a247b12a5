import type { G, GameFunction, GameOptions } from "./api.ts";
import { checkOptions, specOf } from "./options.ts";
import { lifetime } from "./screen/lifetime.ts";
import { element, whenBodyExists } from "./screen/page.ts";
import { createShell } from "./shell.ts";

let g: G | undefined;
/** The last game signed in. A token that the page gave to `tickcli` itself is not a game's to take away. */
let hadToken = false;
/** Says why the game did not start, where the author would otherwise face an empty page. */
let failure: HTMLElement | undefined;

function start(options: GameOptions): G {
  try {
    if (!globalThis.tickcli) throw new Error('game.js needs <script src="room.js"></script> before it.');
    checkOptions(options, tickcli);
    const title = options.title ?? (document.title || "Game");
    const spec = specOf(options, title);
    tickcli.configure({
      spec,
      loop: true,
      token: options.token ?? (hadToken ? null : undefined),
      ...(options.hub && { hub: options.hub }),
    });
    hadToken = !!options.token;
    // Only now, so that a mistake in a hot reload leaves the running game as it is.
    g?.destroy();
    g = createShell(options, title, spec);
    failure?.remove();
    return g;
  } catch (error) {
    whenBodyExists(() => {
      if (lifetime && !lifetime.aborted) return;
      failure ??= element("p", document.body, "padding:1em;font:16px system-ui;background:#fee;color:#900");
      failure.textContent = String(error);
    });
    throw error;
  }
}

globalThis.Game = start as GameFunction;
