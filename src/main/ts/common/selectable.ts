import type { Selectable, Selected } from "../room/api.ts";

/** The value that a setting or a choice starts at. A spec that has passed its check has one. */
export const defaultOf = (entry: Selectable) => (entry.default ?? (entry.range ?? entry.options)?.[0]) as Selected;
