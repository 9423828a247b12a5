import type { Spec } from "../room/api";
import type { GameOptions } from "./api";

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const MAX_BUTTONS = 4;
const MAX_NAMESPACE = 64;

const isObject = (value: unknown): value is object => typeof value === "object" && !!value && !Array.isArray(value);
const isPositive = (value: unknown) => Number.isFinite(value) && (value as number) > 0;
const isSize = (value: unknown) => Array.isArray(value) && value.length === 2 && value.every(isPositive);

const text: Rule = ["text", (value) => typeof value === "string" && value !== ""];
/** What `localStorage.getItem` and `URLSearchParams.get` give. */
const textOrNull: Rule = ["text", (value) => value === null || text[1](value)];
const flag: Rule = ["true or false", (value) => typeof value === "boolean"];
const size: Rule = ["[width, height], both above 0", isSize];
const callback: Rule = ["a function", (value) => typeof value === "function"];

const GAME_RULES: Record<keyof GameOptions, Rule> = {
  title: text,
  namespace: text,
  version: ["text or a number", (value) => text[1](value) || Number.isFinite(value)],
  slot: text,
  hub: textOrNull,
  token: textOrNull,
  inviteUrl: textOrNull,
  size,
  aspect: ["a number such as 16 / 9, or [width, height]", (value) => isPositive(value) || isSize(value)],
  world: ["[width, height], or Infinity", (value) => value === Infinity || isSize(value)],
  buttons: [
    `a list of at most ${MAX_BUTTONS} {id, label, key}`,
    (value) => Array.isArray(value) && value.length <= MAX_BUTTONS && value.every(isObject),
  ],
  quality: flag,
  save: flag,
  canvas: flag,
  multiplayer: ["an object", isObject],
  setup: callback,
  update: callback,
  host: callback,
  onAction: callback,
  onJoin: callback,
  onLeave: callback,
  onFx: callback,
  onPointer: callback,
  draw: callback,
  overlay: callback,
  frame: callback,
};

function check(where: string, given: object, rules: Record<string, Rule>): void {
  tickcli.checkOptions(where, given, Object.keys(rules));
  for (const [name, value] of Object.entries(given)) {
    const [expected, holds] = rules[name] as Rule;
    if (value !== undefined && !holds(value)) {
      throw new TypeError(`${where}: "${name}" must be ${expected}, not ${JSON.stringify(value)}.`);
    }
  }
}

/** Throws for the first unknown option or wrong value. What is inside `multiplayer` is room.js's to check. */
export function checkOptions(options: GameOptions): void {
  if (!isObject(options)) throw new TypeError("Game needs an object of options.");
  check("Game", options, GAME_RULES);
  const ids = new Set<string | undefined>([undefined]);
  for (const button of options.buttons ?? []) {
    check("Game buttons", button, { id: text, label: text, key: text });
    if (ids.has(button.id)) throw new TypeError('Game buttons: each needs an "id" of its own.');
    ids.add(button.id);
  }
  if (options.canvas === false && (options.draw || options.overlay)) {
    throw new TypeError('Game: "draw" and "overlay" need a canvas. With canvas: false, use "frame".');
  }
}

export function specOf(options: GameOptions, title: string): Spec {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return {
    ...options.multiplayer,
    namespace: options.namespace ?? words.join("-").slice(0, MAX_NAMESPACE),
    version: String(options.version ?? 1),
    slot: options.slot ?? "main",
  };
}
