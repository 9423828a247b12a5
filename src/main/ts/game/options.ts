import { namespaceOf } from "../common/namespace.ts";
import { callback, flag, orNull, type RulesFor } from "../common/option-rules.ts";
import type { Pair, OptionRule as Rule, Spec, Tickcli } from "../room/api.ts";
import type { BoardSpec, GameOptions } from "./api.ts";

const MAX_BUTTONS = 4;

const isObject = (value: unknown): value is object => typeof value === "object" && !!value && !Array.isArray(value);
const isPositive = (value: unknown) => Number.isFinite(value) && (value as number) > 0;
const isSize = (value: unknown) => Array.isArray(value) && value.length === 2 && value.every(isPositive);
const ratio = (shape: number | Pair) =>
  typeof shape === "number" ? shape : (shape[0] as number) / (shape[1] as number);

const text: Rule = ["text", (value) => typeof value === "string" && value !== ""];
/** What `localStorage.getItem` and `URLSearchParams.get` give. */
const textOrNull = orNull(text);
/** Empty counts as left out too, as from an address that ends in `?key=`. */
const anyText = orNull(["text", (value) => typeof value === "string"]);
const size: Rule = ["[width, height], both above 0", isSize];

const GAME_RULES: RulesFor<GameOptions> = {
  title: text,
  namespace: text,
  version: ["text or a number", (value) => text[1](value) || Number.isFinite(value)],
  slot: text,
  hub: textOrNull,
  token: ["a JWT, or null for a guest", (value) => value !== ""], // room.js checks the rest
  inviteUrl: textOrNull,
  key: anyText,
  lang: anyText,
  // The extras check the keys, since only they know them all.
  text: [
    "an object of phrases",
    (value) => isObject(value) && Object.values(value).every((phrase) => typeof (phrase?.other ?? phrase) === "string"),
  ],
  lobby: ["a function, or false", (value) => value === false || callback[1](value)],
  size,
  aspect: ["a number such as 16 / 9, or [width, height]", (value) => isPositive(value) || isSize(value)],
  world: ["[width, height], or Infinity", (value) => value === Infinity || isSize(value)],
  buttons: [
    `a list of at most ${MAX_BUTTONS} {id, label, key}`,
    (value) => Array.isArray(value) && value.length <= MAX_BUTTONS && value.every(isObject),
  ],
  quality: flag,
  save: flag,
  boards: [
    "an object whose names have 1 to 64 characters",
    (value) => isObject(value) && Object.keys(value).every((name) => /^\P{C}{1,64}$/u.test(name) && name.length <= 64),
  ],
  canvas: flag,
  multiplayer: ["an object", isObject],
  onHost: callback,
  setup: callback,
  update: callback,
  move: callback,
  simulate: callback,
  host: callback,
  onAction: callback,
  onLobbyAction: callback,
  bot: callback,
  onJoin: callback,
  onLeave: callback,
  onFx: callback,
  onPointer: callback,
  draw: callback,
  overlay: callback,
  frame: callback,
};

const oneOf = (...values: unknown[]): Rule => [`one of ${values.join(", ")}`, (value) => values.includes(value)];

const BOARD_RULES: RulesFor<BoardSpec> = {
  keep: oneOf("highest", "lowest", "sum", "last"),
  reset: oneOf("daily", "weekly", "monthly"),
  label: ["text, or text by language", (value) => typeof value === "string" || isObject(value)],
};

/** Throws for the first unknown option or wrong value. What is inside `multiplayer` is room.js's to check. */
export function checkOptions(options: GameOptions, tools: Pick<Tickcli, "checkOptions">): void {
  if (!isObject(options)) throw new TypeError("Game needs an object of options.");
  tools.checkOptions("Game", options, GAME_RULES);
  for (const [name, board] of Object.entries(options.boards ?? {})) {
    tools.checkOptions(`Game boards.${name}`, board, BOARD_RULES);
  }
  const ids = new Set<string | undefined>([undefined]);
  for (const button of options.buttons ?? []) {
    tools.checkOptions("Game buttons", button, { id: text, label: text, key: text });
    if (ids.has(button.id)) throw new TypeError('Game buttons: each needs an "id" of its own.');
    ids.add(button.id);
  }
  if (options.canvas === false && (options.draw || options.overlay)) {
    throw new TypeError('Game: "draw" and "overlay" need a canvas. With canvas: false, use "frame".');
  }
  const { multiplayer = {}, size, aspect } = options;
  if (options.save && multiplayer.dropIn) {
    throw new TypeError('Game: "save" cannot go with dropIn, where nobody presses Start or Continue.');
  }
  if (multiplayer.view && (options.move ?? options.simulate)) {
    throw new TypeError('Game: "move" and "simulate" cannot go with a "view".');
  }
  if (size && aspect && Math.abs(ratio(size) / ratio(aspect) - 1) > 0.01) {
    throw new TypeError('Game: "aspect" cannot go with a "size" of another shape.');
  }
}

export function specOf(options: GameOptions, title: string): Spec {
  const names = {
    namespace: options.namespace ?? namespaceOf(title),
    version: String(options.version ?? 1),
    slot: options.slot ?? "main",
  };
  for (const [name, value] of Object.entries(names)) {
    const inside = (options.multiplayer as Record<string, unknown> | undefined)?.[name] ?? value;
    if (`${inside}` !== value) throw new TypeError(`Game: "${name}" goes beside "multiplayer", not inside it.`);
  }
  return { ...options.multiplayer, ...names };
}
