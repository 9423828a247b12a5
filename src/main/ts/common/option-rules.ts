import type { OptionRule } from "../room/api.ts";

/** A rule for every key of `Options`, so that none can be forgotten. */
export type RulesFor<Options> = Record<keyof Options, OptionRule>;

export const flag: OptionRule = ["true or false", (value) => typeof value === "boolean"];
export const callback: OptionRule = ["a function", (value) => typeof value === "function"];

/** Null counts as left out, since that is what an address or a store gives for something that it lacks. */
export const orNull = ([expected, holds]: OptionRule): OptionRule => [
  expected,
  (value) => value === null || holds(value),
];
