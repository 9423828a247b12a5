import { button } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { t } from "../words/words.ts";

export function errorBox(messages: string[]): Child {
  const dismiss = button(".icon", t("close"), () => messages.splice(0));
  const text = h("pre", { tabindex: "0", lang: "en" }, messages.join("\n\n"));
  return messages.length > 0 && h(".error", { role: "alert" }, text, dismiss);
}
