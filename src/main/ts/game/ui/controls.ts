import type { Context, Panel } from "./context";
import { type Child, h, type Props, type Tag } from "./dom";

/** `look` is ".main", ".link", ".icon" or nothing. */
export function button(look: string, label: string, onclick: () => void, props?: Props): Tag {
  const content = look.startsWith(".icon") ? { "aria-label": label, title: label } : null;
  return h(`button${look}`, { type: "button", onclick, ...content, ...props }, !content && label);
}

export function panelButton(ui: Context, look: string, label: string, panel: Panel): Tag {
  const isOpen = ui.panel === panel;
  return button(look, label, () => ui.open(isOpen ? null : panel), { "aria-expanded": `${isOpen}` });
}

export function focusField(field: HTMLInputElement): void {
  field.focus();
  field.select();
}

/** One labelled field that takes the focus, and its button. */
export function textForm(
  label: string,
  field: Props,
  action: string,
  submit: (text: string) => void,
  more: Child,
): Tag {
  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    submit(((event.target as HTMLFormElement)[0] as HTMLInputElement).value);
  };
  return h(
    "form",
    { onsubmit },
    h("label", {}, label, h("input", { autocomplete: "off", enterkeyhint: "go", mounted: focusField, ...field })),
    h("button.main", {}, action),
    more,
  );
}

export function problem(ui: Context): Child {
  return ui.problem && h("p.problem", { role: "alert" }, ui.problem);
}

export function codeForm(ui: Context): Child {
  const join = (text: string) => ui.attempt(() => ui.join({ code: ui.client.parseCode(text) }));
  const field = { autocapitalize: "characters", spellcheck: "false" };
  return ui.panel === "code" && textForm("Code or invite link", field, "Go", join, problem(ui));
}

export function newRoomButton(ui: Context, look: string, afterIdle?: boolean): Tag {
  return button(look, ui.dropIn && !afterIdle ? "Play" : "Start a new room", () => ui.attempt(() => ui.join({})));
}

/** The sheet that covers the play area. `key` tells one kind of card from another. */
export function card(ui: Context, key: string, status: string, ...parts: Child[]): Tag {
  return h(
    ".cover",
    { role: "dialog", "aria-modal": true, "aria-label": ui.title, tabindex: "-1" },
    h(
      `.card.${key}`,
      {},
      h(".head", {}, h("h1", {}, ui.title), h("p", { role: "status" }, status)),
      h(".parts", { key }, ...parts),
    ),
  );
}
