import type { Panel } from "../ui/context.ts";

/** Gives the focus back to the control that opened a panel, when that is folded away. */
export function returnFocus(shadow: ShadowRoot) {
  let opener: HTMLElement | null = null;
  let returning: HTMLElement | null = null;
  return {
    opens(panel: Panel | null): void {
      const from = shadow.activeElement as HTMLElement | null;
      const folds = !panel || panel === "menu";
      if (folds) returning = opener;
      // Over a match the keys are the game's, unless it was they that opened the panel.
      opener = !folds && from?.matches(".cover *,:focus-visible") ? from : null;
    },
    /** The drawing may be what shows that control again. */
    drawn(): void {
      returning?.focus();
      returning = null;
    },
  };
}
