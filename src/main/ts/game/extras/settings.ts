import { clamp } from "../../common/clamp.ts";
import { defaultOf } from "../../common/selectable.ts";
import type { Room, Selectable, Selectables, Selected, Selection, Verdict } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { report } from "../ui/requests.ts";
import { t } from "../words/words.ts";
import { hasPictures, labelOf, textOf } from "./entries.ts";

/** A longer range is typed. */
const LONGEST_LIST = 32;
/** More pictures than this go into a list. */
const MOST_PICTURES = 16;

type Pick = (value: Selected) => void;

const fieldOf = (event: Event) => event.target as HTMLInputElement;

function pictures(id: string, label: string, entry: Selectable, value: Selected, pick: Pick): Tag {
  const picture = (option: Selected) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: id, checked: option === value, onchange: () => pick(option) }),
      h("span", {}, textOf(entry, option)),
    );
  return h(
    ".entry.pictures",
    { role: "radiogroup", "aria-label": label },
    h("p", {}, label),
    entry.options?.map(picture),
  );
}

function list(id: string, entry: Selectable, all: readonly Selected[], value: Selected, pick: Pick): Tag {
  const props = {
    id,
    onchange: ({ target }: Event) => pick(all[(target as HTMLSelectElement).selectedIndex] as Selected),
  };
  const options = all.map((one) => h("option", { value: `${one}`, selected: one === value }, textOf(entry, one)));
  return h("select", props, options);
}

function number(id: string, low: number, high: number, value: Selected, pick: Pick): Tag {
  const onchange = (event: Event) => {
    const field = fieldOf(event);
    const typed = field.value ? clamp(Math.round(field.valueAsNumber), low, high) : value;
    field.value = `${typed}`;
    pick(typed);
  };
  return h("input", { id, type: "number", min: `${low}`, max: `${high}`, value: `${value}`, onchange });
}

function control(id: string, entry: Selectable, value: Selected, pick: Pick): Tag {
  if (entry.options) return list(id, entry, entry.options, value, pick);
  if (!entry.range) {
    const onchange = (event: Event) => pick(fieldOf(event).checked);
    return h("input.switch", { id, type: "checkbox", checked: value, onchange });
  }
  const [low = 0, high = 0] = entry.range;
  if (high - low >= LONGEST_LIST) return number(id, low, high, value, pick);
  const all = Array.from({ length: high - low + 1 }, (_, step) => low + step);
  return list(id, entry, all, value, pick);
}

/** The room's settings, which only its leader can change, and this player's choices. */
export class SettingsForm {
  readonly #ui: Context;
  /** What has been picked and has no answer yet, by the control's id. */
  readonly #pending = new Map<string, { readonly value: Selected }>();
  /** The settings that this player has picked. */
  readonly #picked: Record<string, Selected> = {};

  constructor(ui: Context) {
    this.#ui = ui;
  }

  /** Whoever changes a setting and then presses Play now wants a match with it. */
  wishes(): Selection | true {
    const entries = tickcli.room?.spec.settings ?? {};
    const wished = Object.entries(this.#picked).filter(([name, value]) => value !== defaultOf(entries[name] ?? {}));
    return wished.length ? Object.fromEntries(wished) : true;
  }

  view(room: Room): Child {
    const set = (patch: Selection) => {
      Object.assign(this.#picked, patch);
      return room.setSettings(patch);
    };
    return [
      this.#section(room, "choices", room.me.choices, (patch) => room.choose(patch)),
      this.#section(room, "settings", room.settings, room.isLeader && !room.quick && set),
    ];
  }

  #section(
    room: Room,
    kind: "settings" | "choices",
    values: Selection | undefined,
    send: false | ((patch: Selection) => Promise<Verdict>),
  ): Child {
    const entries: Selectables = room.spec[kind];
    const rows = Object.entries(entries).map(([name, entry], index) => {
      const id = `${kind}-${index}`;
      const label = labelOf(name, entry);
      const value = this.#pending.get(id)?.value ?? values?.[name] ?? defaultOf(entry);
      if (!send) return h("p.entry.fixed", {}, h("span", {}, label), " ", h("b", {}, textOf(entry, value)));
      const pick: Pick = (picked) => this.#change(room, id, picked, send({ [name]: picked }));
      if (hasPictures(entry) && (entry.options?.length ?? 0) <= MOST_PICTURES)
        return pictures(id, label, entry, value, pick);
      return h(".entry", {}, h("label", { for: id }, label), control(id, entry, value, pick));
    });
    return rows.length > 0 && h(".entries", { role: "group", "aria-label": t(kind) }, h("h2", {}, t(kind)), rows);
  }

  async #change(room: Room, id: string, value: Selected, verdict: Promise<Verdict>): Promise<void> {
    const change = { value };
    this.#pending.set(id, change);
    this.#ui.redraw();
    await report(this.#ui, room, verdict);
    if (this.#pending.get(id) === change) this.#pending.delete(id);
    this.#ui.redraw();
  }
}
