// Settings and choices in words.
import type { Selectable, Selectables, Selected, Selection } from "../../room/api.ts";
import { type Child, h } from "../ui/dom.ts";
import { t } from "../words/words.ts";

/** The most that a row of the room list says of a room's settings. */
const MOST_IN_SUMMARY = 3;
/** The most pictures beside a player's name. */
const MOST_BADGES = 2;

export const labelOf = (name: string, entry: Selectable): string => entry.label ?? name;

export const defaultOf = (entry: Selectable): Selected =>
  entry.default ?? entry.range?.[0] ?? entry.options?.[0] ?? false;

export function textOf(entry: Selectable, value: Selected): string {
  if (!entry.range && !entry.options) return t(value ? "on" : "off");
  return entry.labels && Object.hasOwn(entry.labels, `${value}`) ? `${entry.labels[`${value}`]}` : `${value}`;
}

/** One emoji, however many code points it takes, or a character or two. */
const isSign = (text: string) =>
  [...text].length <= 2 || /^[\p{Emoji}\p{Emoji_Component}]{3,16}$/u.test(text.replace(/[\d#*]/g, " "));

/** Its options are pictures, such as avatars. */
export const hasPictures = (entry: Selectable): boolean =>
  !!entry.options?.every((option) => typeof option === "string" && isSign(textOf(entry, option)));

/** What a player has chosen, as far as it fits beside a name. */
export function badges(entries: Selectables, values: Selection | undefined): Child {
  return Object.entries(entries)
    .filter(([, entry]) => hasPictures(entry))
    .slice(0, MOST_BADGES)
    .map(([name, entry]) => {
      const text = textOf(entry, values?.[name] ?? defaultOf(entry));
      return h("span.badge", { title: labelOf(name, entry) }, text);
    });
}

/** The settings that set a room apart from a new one. */
export function summary(entries: Selectables, values: Selection | undefined): string {
  return Object.entries(entries)
    .flatMap(([name, entry]) => {
      const value = values?.[name] ?? defaultOf(entry);
      return value === defaultOf(entry) ? [] : `${labelOf(name, entry)}: ${textOf(entry, value)}`;
    })
    .slice(0, MOST_IN_SUMMARY)
    .join(" · ");
}
