import { listen } from "../screen/lifetime.ts";
import type { Context } from "../ui/context.ts";
import { button } from "../ui/controls.ts";
import type { Child } from "../ui/dom.ts";
import { t } from "../words/words.ts";

/** Gives the menu's button that enlarges `stage`, where the browser can. */
export function fullScreenButton(ui: Context, stage: HTMLElement): () => Child {
  listen("fullscreenchange", ui.redraw);
  const toggle = () => {
    ui.open(null);
    const change = document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen();
    change.catch(({ message }) => ui.say(t("notDone") || message));
  };
  return () =>
    document.fullscreenEnabled && button("", t(document.fullscreenElement ? "exitFullScreen" : "fullScreen"), toggle);
}
