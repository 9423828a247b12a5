// A player's declared fields.

import { clamp } from "../../common/clamp.ts";
import type { FieldSpec, Json, JsonObject, Patch, Spec } from "../api.ts";
import { type Draft, freeze, isObject } from "./json.ts";
import { cut } from "./text.ts";

/** A field's declaration as it travels to the hub. */
export type Field = readonly [number, number] | "number" | "boolean" | { readonly text: number };
export type Fields = Readonly<Record<string, Field>>;

export const TURN = 2 * Math.PI;

export const isAngle = (name: string): boolean => name === "angle" || name === "rot";

/** Constructors go by name, because a spec may come from another realm. */
export const toField = (spec: FieldSpec): Field =>
  (typeof spec === "function" ? spec.name.toLowerCase() : spec) as Field;

export const fieldsOf = (spec: Required<Spec>): Fields =>
  Object.fromEntries(Object.entries(spec.player).map(([name, field]) => [name, toField(field)]));

function initial(field: Field): Json {
  if (typeof field === "string") return field === "number" ? 0 : false;
  return "text" in field ? "" : clamp(0, ...field);
}

export const initialFields = (fields: Fields): JsonObject =>
  freeze(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, initial(field)])));

/** A value of the right type, brought within the field's bounds. */
export function fit(name: string, field: Field, value: Json): Json {
  if (typeof field === "string") return value;
  if ("text" in field) return cut(value as string, field.text);
  const [lo, hi] = field;
  const number = value as number;
  const wraps = (number < lo || number > hi) && isAngle(name) && Math.abs(hi - lo - TURN) <= 0.02;
  return clamp(wraps ? number - TURN * Math.floor((number - lo) / TURN) : number, lo, hi);
}

/** The fields that a game has been told it gave no finite number. */
const warned = new Set<string>();

/** The patch as it will be stored. Null puts a field back to its starting value; NaN and infinities leave it be. */
export function fitPatch(fields: Fields, patch: Patch): JsonObject {
  if (!isObject(patch as unknown)) throw new TypeError("me takes an object as its patch.");
  const fitted: Draft = {};
  for (const [name, given] of Object.entries(patch)) {
    if (!Object.hasOwn(fields, name)) throw new TypeError(`me.${name} is not declared in multiplayer.player.`);
    if (given === undefined) continue;
    const field = fields[name] as Field;
    const start = initial(field);
    const value = given ?? start;
    if (typeof value !== typeof start)
      throw new TypeError(`me.${name} must be a ${typeof start}, not ${typeof value}.`);
    if (typeof value !== "number" || Number.isFinite(value)) fitted[name] = fit(name, field, value as Json);
    else if (!warned.has(name)) {
      warned.add(name);
      console.warn(`me.${name} cannot be ${value}, and keeps its last value.`);
    }
  }
  return fitted;
}
