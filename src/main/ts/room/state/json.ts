import type { Json, JsonObject } from "../api.ts";

export type Key = string | number;
export type Draft = Record<string, Json>;

export const { freeze } = Object;
export const EMPTY: JsonObject = freeze({});

/** The fields that slide between samples on other screens. */
export const INTERPOLATED: ReadonlySet<Key> = new Set(["x", "y", "z", "angle", "rot", "qx", "qy", "qz", "qw"]);

export const isList = Array.isArray as (value: unknown) => value is readonly Json[];

export const isNumber = (value: unknown): value is number => typeof value === "number";

/** An object or a list. */
export const isBranch = (value: unknown): value is JsonObject => typeof value === "object" && value !== null;

export const isObject = (value: unknown): value is JsonObject => isBranch(value) && !isList(value);

/** Reads only what the node itself holds, so that keys such as "constructor" are ordinary. */
export const child = (node: Json | undefined, key: Key): Json | undefined =>
  isBranch(node) && Object.hasOwn(node, key) ? node[key] : undefined;

/** JavaScript lists such keys first and in rising order, whenever they were added. */
export const isIndex = (key: string): boolean => `${+key >>> 0}` === key && key !== "4294967295";

/** A shallow copy that can be written to. */
export const thaw = (node: JsonObject): Draft => (isList(node) ? [...node] : { ...node }) as Draft;

/** Thousandths take half the bytes of a float. */
export const thousandths = (value: number): number =>
  Math.abs(value) < 1e10 ? Math.round(value * 1000) / 1000 + 0 : value;

/** Rounding to thousandths goes unseen in a step of 0.01, which a subtraction may give as a little less. */
export const isCoarse = (step: number): boolean => Math.abs(step) > 0.0099;

/** Whether `x` and `vx`, or another such pair, go a coarse step in 50 ms. */
export const isFast = (fields: JsonObject, key: string): boolean =>
  isCoarse(Number(fields[key[0] === "v" ? key : `v${key}`]) / 20);

/** A copy with the chosen numbers in thousandths. */
export const rounded = (fields: JsonObject, chosen: (key: string) => boolean): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, isNumber(value) && chosen(key) ? thousandths(value) : value]),
  );
