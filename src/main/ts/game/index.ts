import type { G, GameFunction, GameOptions } from "./api.ts";
import { checkOptions, specOf } from "./options.ts";
import { element, whenBodyExists } from "./screen/page.ts";
import { Shell } from "./shell.ts";

let shell: Shell | undefined;
/** Says why the game did not start, where the author would otherwise face an empty page. */
let failure: HTMLElement | undefined;

function start(options: GameOptions): G {
  if (shell) throw new Error("Game can be called only once in a page.");
  try {
    if (!globalThis.tickcli) throw new Error('game.js needs <script src="room.js"></script> before it.');
    checkOptions(options, tickcli);
    const title = options.title ?? (document.title || "Game");
    const spec = specOf(options, title);
    tickcli.configure({
      spec,
      loop: true,
      token: options.token ?? undefined,
      ...(options.hub && { hub: options.hub }),
    });
    shell = new Shell(options, title, spec);
    failure?.remove();
    return shell.g;
  } catch (error) {
    whenBodyExists(() => {
      if (shell) return;
      failure ??= element("p", document.body, "padding:1em;font:16px system-ui;background:#fee;color:#900");
      failure.textContent = String(error);
    });
    throw error;
  }
}

globalThis.Game = start as GameFunction;
