// What the calls on `g` accept as options.
import type { OptionRule } from "../room/api";
import type { AskOptions, ShotFields, SoundOptions, SpawnOptions, Tone } from "./api";
import { callback, flag } from "./options";

type RulesFor<Options> = Record<keyof Options, OptionRule>;

const WAVES: readonly unknown[] = ["sine", "square", "sawtooth", "triangle", "noise"];

const isPairOf = (value: unknown, holds: (item: unknown) => boolean) =>
  Array.isArray(value) && value.length === 2 && value.every(holds);
const orNull = ([expected, holds]: OptionRule): OptionRule => [expected, (value) => value === null || holds(value)];

const number: OptionRule = ["a number", (value) => typeof value === "number"];
const finite: OptionRule = ["a finite number", Number.isFinite];
const range = orNull(["[low, high]", (value) => isPairOf(value, Number.isFinite)]);

const ASK: RulesFor<AskOptions> = {
  label: ["text", (value) => typeof value === "string"],
  max: orNull(["a number from 1", (value) => typeof value === "number" && value >= 1]),
  until: orNull(number),
};
const SOUND: RulesFor<SoundOptions> = { loop: orNull(flag), volume: number };
const TONE: RulesFor<Tone> = {
  freq: number,
  to: number,
  duration: number,
  type: [`one of ${WAVES.join(", ")}`, (value) => WAVES.includes(value)],
};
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

export const checkAsk = (options: AskOptions): void => tickcli.checkOptions("g.ask", options, ASK);

export function checkSound(source: unknown, options: SoundOptions = {}): void {
  if (typeof source !== "string" && typeof source !== "number") tickcli.checkOptions("g.sound's tone", source, TONE);
  tickcli.checkOptions("g.sound", options, SOUND);
}

export function checkShot(given: ShotFields): void {
  const { x = null, y = null, vx, vy, life, r } = given ?? {};
  // A player, a shot or a thing that is spread in brings keys that nobody meant as options.
  const isSpread = Object.hasOwn(given ?? {}, "id") && ("seat" in given || "age" in given);
  if (!isSpread) tickcli.checkOptions("g.shoot", given, Object.keys(SHOT));
  tickcli.checkOptions("g.shoot", { x, y, vx, vy, life, r }, SHOT);
}

export function checkSpawn(options: SpawnOptions): void {
  const keys = Array.isArray(options?.keys) ? options.keys : [];
  tickcli.checkOptions("g.spawnNear", options, { ...SPAWN, ...Object.fromEntries(keys.map((key) => [key, range])) });
}
