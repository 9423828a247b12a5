import type { BoardRow, Room } from "../../room/api.ts";
import type { BoardSpec } from "../api.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { t, words } from "../words/words.ts";
import { labelOf } from "./entries.ts";

/** My own row is one of them, wherever it ranks. */
const MOST_ROWS = 5;
/** The pause before each time of asking. A slow database may not have the match's scores at first. */
const PAUSES_MS = [0, 2000, 5000];
/** Longer numbers would leave a phone no room for names. */
const LARGEST_IN_FULL = 1e12;
const PERIODS = { daily: "today", weekly: "thisWeek", monthly: "thisMonth" } as const;

function withMine(top: readonly BoardRow[], mine: BoardRow | null): readonly BoardRow[] {
  return !mine || top.some(({ you }) => you) ? top : [...top.slice(0, MOST_ROWS - 1), mine];
}

function formatted(value: number): string {
  const notation = Math.abs(value) < LARGEST_IN_FULL ? "standard" : "scientific";
  return value.toLocaleString(words.lang, { maximumFractionDigits: 3, notation });
}

function line({ rank, name, value, you }: BoardRow): Tag {
  return h(
    "tr",
    { "aria-current": you },
    h("td", {}, formatted(rank)),
    h("th", { scope: "row" }, h("div", {}, h("bdi", {}, name), you && h("small", {}, t("you")))),
    h("td", {}, formatted(value)),
  );
}

/** One of the game's boards, as it stands after the result that is on screen. */
export class LeaderBoard {
  #rows: readonly BoardRow[] = [];
  #result: { readonly room: Room; readonly match: number } | undefined;
  #timer = 0;

  constructor(
    private readonly name: string,
    private readonly spec: BoardSpec,
    private readonly changed: () => void,
  ) {}

  /** Call it with each redraw. Between a cup's matches the bracket has the card to itself. */
  follow(room: Room | null): void {
    const isOver = room?.refereed && room.phase === "over" && !room.cup?.nextAt;
    if (isOver && room === this.#result?.room && room.match === this.#result.match) return;
    clearTimeout(this.#timer);
    this.#rows = [];
    this.#result = isOver ? { room, match: room.match } : undefined;
    this.#askAfter(PAUSES_MS);
  }

  view(): Child {
    const { name, spec } = this;
    const period = spec.reset && h("span", {}, ` · ${t(PERIODS[spec.reset])}`);
    const caption = h("caption", {}, h("h2", {}, h("bdi", {}, labelOf(name, spec)), period));
    const table = h("table", {}, caption, h("tbody", {}, this.#rows.map(line)));
    return this.#rows.length > 0 && h(".ranking", { key: "ranking" }, table);
  }

  #askAfter([pause, ...later]: readonly number[]): void {
    const result = this.#result;
    if (!result || pause === undefined) return;
    this.#timer = setTimeout(async () => {
      // A request that fails leaves what there is.
      const answer = await tickcli.board(this.name, { spec: result.room.spec, top: MOST_ROWS }).catch(() => null);
      if (result !== this.#result) return;
      if (answer) {
        this.#rows = withMine(answer.rows, answer.me);
        this.changed();
      }
      this.#askAfter(later);
    }, pause);
  }
}
