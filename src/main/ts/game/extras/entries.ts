// Settings and choices in words.
import { defaultOf } from "../../common/selectable.ts";
import type { Label, Selectable, Selectables, Selected, Selection } from "../../room/api.ts";
import { type Child, h } from "../ui/dom.ts";
import { t, words } from "../words/words.ts";

/** The most that a row of the room list says of a room's settings. */
const MOST_IN_SUMMARY = 3;
/** The most pictures beside a player's name. */
const MOST_BADGES = 2;
const LONGEST_IN_ROW = 10;

const spoken = (label: Label | undefined): string =>
  `${label instanceof Object ? (label[words.lang] ?? Object.values(label)[0]) : label}`;

export const labelOf = (name: string, entry: { readonly label?: Label }): string => spoken(entry.label ?? name);

export function textOf(entry: Selectable, value: Selected): string {
  if (!entry.range && !entry.options) return t(value ? "on" : "off");
  return entry.labels && Object.hasOwn(entry.labels, `${value}`) ? spoken(entry.labels[`${value}`]) : `${value}`;
}

/** Such as an emoji, which may take many code points. */
const isSign = (text: string) => /^[^\p{L}\p{N}\s]{1,10}$/u.test(text);

/** Its options are pictures, such as avatars. */
export const hasPictures = (entry: Selectable): boolean =>
  !!entry.options?.every((option) => isSign(textOf(entry, option)));

/** The pictures that a player has chosen. */
export function badges(entries: Selectables, values: Selection | undefined): Child {
  return Object.entries(entries)
    .filter(([, entry]) => hasPictures(entry))
    .slice(0, MOST_BADGES)
    .map(([name, entry]) => {
      const text = textOf(entry, values?.[name] ?? defaultOf(entry));
      return h("span.badge", { title: labelOf(name, entry) }, text);
    });
}

/** The player's first choice among words, if they are all short enough for the end of a row. */
export function shortChoice(entries: Selectables, values: Selection | undefined): string | undefined {
  const isShort = (entry: Selectable) =>
    entry.options?.every((option) => typeof option === "string" && textOf(entry, option).length <= LONGEST_IN_ROW);
  const [name, entry] = Object.entries(entries).find(([, one]) => isShort(one) && !hasPictures(one)) ?? [];
  return name && entry && textOf(entry, values?.[name] ?? defaultOf(entry));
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
