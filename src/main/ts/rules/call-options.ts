// What the rules' calls on `g` accept as options.
import { callback, orNull, type RulesFor } from "../common/option-rules.ts";
import type { OptionRule, ShotFields, SpawnOptions } from "../room/api.ts";
import type { Platform } from "./contract.ts";

const isPairOf = (value: unknown, holds: (item: unknown) => boolean) =>
  Array.isArray(value) && value.length === 2 && value.every(holds);

const finite: OptionRule = ["a finite number", Number.isFinite];
const range = orNull(["[low, high]", (value) => isPairOf(value, Number.isFinite)]);

// A shot without a life flies until it is hit.
const SHOT: RulesFor<ShotFields> = { x: finite, y: finite, vx: finite, vy: finite, life: orNull(finite), r: finite };
const SPAWN: RulesFor<SpawnOptions> = {
  x: range,
  y: range,
  z: ['left out unless "keys" has it', () => false],
  gap: orNull(finite),
  keys: orNull(["two field names", (value) => isPairOf(value, (key) => typeof key === "string")]),
  skip: orNull(callback),
};

export function checkShot(tools: Platform["tools"], given: ShotFields): void {
  const { x = null, y = null, vx, vy, life, r } = given ?? {};
  // A player, a shot or a thing that is spread in brings keys that nobody meant as options.
  const isSpread = Object.hasOwn(given ?? {}, "id") && ("seat" in given || "age" in given);
  if (!isSpread) tools.checkOptions("g.shoot", given, Object.keys(SHOT));
  tools.checkOptions("g.shoot", { x, y, vx, vy, life, r }, SHOT);
}

export function checkSpawn(tools: Platform["tools"], options: SpawnOptions): void {
  const keys = Array.isArray(options?.keys) ? options.keys : [];
  tools.checkOptions("g.spawnNear", options, { ...SPAWN, ...Object.fromEntries(keys.map((key) => [key, range])) });
}
