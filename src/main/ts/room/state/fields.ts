// The declared fields of a player, and of a player's input.

import { clamp } from "../../common/clamp.ts";
import type { FieldSpec, Json, JsonObject, Patch, Spec } from "../api.ts";
import { type Draft, freeze, isList, isObject } from "./json.ts";
import { cut } from "./text.ts";

/** A field's declaration as it travels to the hub. */
export type Field = readonly [number, number] | "number" | "boolean" | { readonly text: number };
export type Fields = Readonly<Record<string, Field>>;

export const TURN = 2 * Math.PI;

export const isAngle = (name: string): boolean => name === "angle" || name === "rot";

/** How wide a declared range is; NaN for any other field. */
export const spanOf = (field: Field | undefined): number => (Array.isArray(field) ? field[1] - field[0] : Number.NaN);

/** A whole turn in an angle's unit. Ranges such as [0, 360], [0, 359] and [-45, 45] are in degrees. */
export function turnOf(field: Field | undefined): number {
  const span = spanOf(field);
  return span % 15 === 0 || Math.abs(span - 360) <= 1 ? 360 : TURN;
}

/** Constructors go by name, because a spec may come from another realm. */
export const toField = (spec: FieldSpec): Field =>
  (typeof spec === "function" ? spec.name.toLowerCase() : spec) as Field;

export const fieldsOf = (declared: Required<Spec>["player"]): Fields =>
  Object.fromEntries(Object.entries(declared).map(([name, field]) => [name, toField(field)]));

function initial(field: Field): Json {
  if (typeof field === "string") return field === "number" ? 0 : false;
  return isList(field) ? clamp(0, field[0], field[1]) : "";
}

export const initialFields = (fields: Fields): JsonObject =>
  freeze(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, initial(field)])));

/** A value of the right type, brought within the field's bounds. */
export function fit(name: string, field: Field, value: Json): Json {
  if (typeof field === "string") return value;
  if (!isList(field)) return cut(value as string, field.text);
  const [lo, hi] = field;
  const number = value as number;
  if (number >= lo && number <= hi) return number;
  const turn = turnOf(field);
  const wraps = isAngle(name) && Math.abs(hi - lo - turn) <= (turn === TURN ? 0.02 : 1);
  return clamp(wraps ? number - turn * Math.floor((number - lo) / turn) : number, lo, hi);
}

/** The fields that a game has been told it gave no finite number. */
const warned = new Set<string>();

/**
 * The patch as it will be stored. Null puts a field back to its starting value; NaN and infinities leave it be. A key that
 * is not declared throws, unless it `skipsOthers`.
 */
export function fitPatch(fields: Fields, patch: Patch, whose = "me", skipsOthers = false): JsonObject {
  if (!isObject(patch as unknown)) throw new TypeError(`${whose} takes an object as its patch.`);
  const fitted: Draft = {};
  for (const name of Object.keys(skipsOthers ? fields : patch)) {
    const given = patch[name];
    if (!Object.hasOwn(fields, name))
      throw new TypeError(`${whose}.${name} is not declared in multiplayer.${whose === "me" ? "player" : whose}.`);
    if (given === undefined) continue;
    const field = fields[name] as Field;
    const start = initial(field);
    const value = given ?? start;
    if (typeof value !== typeof start)
      throw new TypeError(`${whose}.${name} must be a ${typeof start}, not ${typeof value}.`);
    if (typeof value !== "number" || Number.isFinite(value)) fitted[name] = fit(name, field, value as Json);
    else if (!warned.has(name)) {
      warned.add(name);
      console.warn(`${whose}.${name} cannot be ${value}, and keeps its last value.`);
    }
  }
  return fitted;
}
