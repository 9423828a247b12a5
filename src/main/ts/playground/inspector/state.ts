import type { Room } from "../../room/api.ts";
import { fromTemplate, part, setText, shorten } from "../dom.ts";

const MAX_CHILDREN = 200;
const PREVIEW_LENGTH = 90;

export type State = Pick<Room, "shared" | "players" | "secrets" | "things">;

const isBranch = (value: unknown): value is object => typeof value === "object" && value !== null;

/** As much of a value as fits on a line, without walking the rest of it. */
function preview(value: unknown, room = PREVIEW_LENGTH): string {
  if (typeof value === "number") return `${Number(value.toFixed(3))}`;
  if (!isBranch(value)) return shorten(JSON.stringify(value), Math.max(room, 12));
  const list = Array.isArray(value);
  const items: string[] = [];
  for (const [key, item] of Object.entries(value)) {
    const left = room - items.join(", ").length;
    items.push(left > 0 ? (list ? "" : `${key}: `) + preview(item, left - key.length - 2) : "…");
    if (left <= 0) break;
  }
  return list ? `[${items.join(", ")}]` : `{${items.join(", ")}}`;
}

/** A room's state as a tree. Only open branches are drawn, and they stay open as their values change. */
export class StateView {
  readonly #rows = new Map<string, { readonly el: HTMLDetailsElement; readonly inside: StateView }>();

  constructor(private readonly list: HTMLElement) {}

  draw(state: State | undefined): void {
    const { shared = {}, players = [], secrets = {}, things = [] } = state ?? {};
    const inUse = Object.entries({ secrets, things }).filter(([, value]) => Object.keys(value).length);
    this.show({ shared, players, ...Object.fromEntries(inUse) }, "shared");
  }

  show(branch: object, startsOpen?: string): void {
    const all = Object.entries(branch);
    const shown = new Map<string, unknown>(all.slice(0, MAX_CHILDREN));
    if (all.length > MAX_CHILDREN) shown.set("… more", all.length - MAX_CHILDREN);
    for (const [key, { el }] of this.#rows) if (!shown.has(key) && this.#rows.delete(key)) el.remove();
    for (const [key, value] of shown) {
      const { el, inside } = this.#rows.get(key) ?? this.#addRow(key, key === startsOpen);
      const opened = el.open && isBranch(value) && Object.keys(value).length > 0;
      el.classList.toggle("leaf", !isBranch(value));
      setText(part("value", el), opened ? "" : preview(value, el.open ? 2000 : PREVIEW_LENGTH));
      inside.show(opened ? value : {});
    }
  }

  #addRow(key: string, open: boolean) {
    const el = Object.assign(fromTemplate("node", { key }) as HTMLDetailsElement, { open });
    const row = { el: this.list.appendChild(el), inside: new StateView(part("children", el)) };
    this.#rows.set(key, row);
    return row;
  }
}
