// A game's settings, and its players' choices.
import { defaultOf } from "../../common/selectable.ts";
import type { Selectable, Selectables, Selection } from "../api.ts";
import { freeze } from "./json.ts";

export const mapEntries = <T>(
  entries: Selectables,
  map: (entry: Selectable, name: string) => T,
): Readonly<Record<string, T>> =>
  freeze(Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, map(entry, name)])));

export function allows({ range, options }: Selectable, value: unknown): boolean {
  if (!range) return options ? options.includes(value as string) : typeof value === "boolean";
  const [lo, hi] = range as [number, number];
  return [lo, hi, value].every(Number.isInteger) && lo <= (value as number) && (value as number) <= hi;
}

/** A value for each entry: the one that is `wanted`, where that is declared. */
export const selectionOf = (entries: Selectables, wanted: Selection = {}): Selection =>
  mapEntries(entries, (entry, name) => (allows(entry, wanted[name]) ? wanted[name] : defaultOf(entry)));

/** Throws for a value that was not declared. */
export function checkSelection(option: "settings" | "choices", entries: Selectables, patch: Selection): void {
  for (const [name, value] of Object.entries(patch)) {
    if (Object.hasOwn(entries, name) && allows(entries[name] as Selectable, value)) continue;
    throw new TypeError(`${name}: ${JSON.stringify(value)} is not declared in multiplayer.${option}.`);
  }
}
