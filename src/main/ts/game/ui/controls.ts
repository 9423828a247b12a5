import { t, words } from "../words/words.ts";
import type { Context, Panel } from "./context.ts";
import { type Child, h, type Props, type Tag } from "./dom.ts";

/** `look` is ".main", ".link", ".icon" or nothing. */
export function button(look: string, label: string, onclick: (event: Event) => void, props?: Props): Tag {
  const content = look.startsWith(".icon") ? { "aria-label": label, title: label } : null;
  return h(`button${look}`, { type: "button", onclick, ...content, ...props }, !content && label);
}

export function panelButton(ui: Context, look: string, label: string, panel: Panel): Tag {
  const isOpen = ui.panel === panel;
  return button(look, label, () => ui.open(isOpen ? null : panel), { "aria-expanded": `${isOpen}` });
}

export const reveal = (element: Element): void => void element.scrollIntoView({ block: "nearest" });

export function focusField(field: HTMLInputElement): void {
  field.focus();
  field.select();
}

/** The key belongs to an input method. Safari sends the one that ends a composition after that end. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** One labelled field that takes the focus, and its button. No form element: a sandboxed frame may not submit one. */
export function textForm(
  label: string,
  field: Props,
  action: string,
  submit: (text: string) => void,
  more?: Child,
  look = "",
): Tag {
  const send = ({ target }: Event) => submit((target as Element).closest(".form")?.querySelector("input")?.value ?? "");
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    // The focus may move on to a button, which this key would then press.
    event.preventDefault();
    send(event);
  };
  const input = h("input", { autocomplete: "off", enterkeyhint: "go", mounted: focusField, onkeydown, ...field });
  return h(".form", {}, h("label", {}, label, input), button(look, action, send), more);
}

/** Asks before something that cannot be undone. The focus is on the harmless answer. */
export function confirmation(text: string, agree: Tag, cancel: () => void): Tag {
  const mounted = (element: HTMLElement) => element.focus();
  return h(
    ".note",
    { key: text, role: "alert", mounted: reveal },
    h("p", {}, text),
    agree,
    button("", t("cancel"), cancel, { mounted }),
  );
}

/** The sheet that covers the play area. `key` tells one kind of card from another. */
export function card({ game: { title } }: Context, key: string, status: string, ...parts: Child[]): Tag {
  return h(
    ".cover",
    { role: "dialog", "aria-modal": true, "aria-label": title, lang: words.lang, tabindex: "-1" },
    h(
      `.card.${key}`,
      {},
      h(".head", {}, h("h1", {}, title), h("p", { role: "status" }, status)),
      h(".parts", { key }, parts),
    ),
  );
}
