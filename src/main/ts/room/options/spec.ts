import { defaultOf } from "../../common/selectable.ts";
import type { FieldSpec, Selectables, Spec } from "../api.ts";
import { fieldsOf, toField } from "../state/fields.ts";
import { freeze, isList, isObject } from "../state/json.ts";
import {
  checkName,
  MAX_DROP_IN_PLAYERS,
  MAX_OPEN_WORLD_PLAYERS,
  MAX_PLAYER_FIELDS,
  MAX_PLAYERS,
} from "../state/limits.ts";
import { allows, mapEntries } from "../state/selectables.ts";
import { checkOptions } from "./check.ts";

const TAKEN = ["id", "name", "color", "team", "seat", "away", "near", "set", "secret", "__proto__"];

let warned = false;

function expect(holds: unknown, option: string, what: string): void {
  if (!holds) throw new TypeError(`multiplayer.${option} must be ${what}.`);
}

function expectWhole(value: unknown, option: string, lo: number, hi: number): void {
  const holds = Number.isInteger(value) && (value as number) >= lo && (value as number) <= hi;
  expect(holds, option, `a whole number from ${lo} to ${hi}`);
}

function checkFields(option: string, declared: Required<Spec>["player"]): void {
  const holds = isObject(declared) && Object.keys(declared).length <= MAX_PLAYER_FIELDS;
  expect(holds, option, `an object of at most ${MAX_PLAYER_FIELDS} fields`);
  for (const [name, field] of Object.entries(declared)) checkField(`${option}.${name}`, name, field);
}

function checkField(option: string, name: string, spec: FieldSpec): void {
  const field = toField(spec);
  expect(
    name && name.length <= 32 && !TAKEN.includes(name),
    option,
    `named with 1 to 32 characters, and none of ${TAKEN.join(", ")}`,
  );
  if (isObject(field)) {
    checkOptions(`multiplayer.${option}`, field, ["text"]);
    expectWhole((field as { text?: unknown }).text, `${option}.text`, 1, 1000);
    return;
  }
  const isRange = isList(field) && field.length === 2 && field.every(Number.isFinite) && field[0] <= field[1];
  expect(
    isRange || field === "number" || field === "boolean",
    option,
    "[lo, hi], Number, Boolean or {text: maxLength}",
  );
}

function checkSelectables(option: string, declared: Selectables): void {
  expect(isObject(declared as unknown), option, "an object");
  for (const [name, entry] of Object.entries(declared)) {
    const where = `${option}.${name}`;
    checkOptions(`multiplayer.${where}`, entry, ["label", "range", "options", "labels", "default"]);
    expect(
      isList(entry.range ?? entry.options ?? []) && allows(entry, defaultOf(entry)),
      where,
      "a range of whole numbers, a list of options or a boolean default, with its default among them",
    );
  }
}

/** The spec with its defaults. Throws on a wrong one, naming the option. */
export function completeSpec(given: Spec | undefined): Required<Spec> {
  if (!isObject(given)) throw new TypeError("A spec with a namespace is needed.");
  const {
    max = 8,
    teams = 0,
    cup = false,
    countdown = 0,
    rate = 20,
    player = {},
    input = {},
    seatNames = [],
    roomList = true,
    dropIn = false,
    view = 0,
    predict = false,
    settings = {},
    choices = {},
    lateJoin = true,
    quick = false,
    bots = 0,
  } = given as Spec;
  const { namespace, version = "1", slot = "main", seats = cup ? 2 : 0, min = seats || 1 } = given as Spec;
  const spec = {
    namespace,
    version: `${version}`,
    slot: `${slot}`,
    max,
    min,
    teams,
    seats,
    cup,
    countdown,
    rate,
    player,
    input,
    seatNames,
    roomList,
    dropIn,
    view,
    predict,
    settings,
    choices,
    lateJoin,
    quick,
    bots,
  };
  checkOptions("multiplayer", given, Object.keys(spec));
  for (const [name, value] of Object.entries({ namespace, version, slot })) {
    checkName(name, name !== "namespace" && Number.isFinite(value) ? `${value}` : value);
  }
  for (const name of ["cup", "roomList", "dropIn", "predict", "lateJoin", "quick"] as const)
    expect(typeof spec[name] === "boolean", name, "true or false");
  expectWhole(max, "max", 1, MAX_OPEN_WORLD_PLAYERS);
  expect(
    max <= (dropIn ? MAX_DROP_IN_PLAYERS : MAX_PLAYERS) || (dropIn && view),
    "max",
    `at most ${MAX_PLAYERS}, ${MAX_DROP_IN_PLAYERS} with dropIn, or ${MAX_OPEN_WORLD_PLAYERS} with dropIn and a view`,
  );
  expect(!cup || max > 1, "max", "2 or more in a cup");
  expectWhole(seats, "seats", 0, max);
  expectWhole(min, "min", 1, max);
  expectWhole(bots, "bots", 0, max);
  expectWhole(teams, "teams", 0, 16);
  expect(!dropIn || !seats, "dropIn", "false with seats or a cup");
  expect(!dropIn || lateJoin, "lateJoin", "true with dropIn");
  expect(!cup || seats === 2, "seats", "2 in a cup");
  expect(!cup || min > 1, "min", "2 or more in a cup");
  expect(!dropIn || min === 1, "min", "1 with dropIn, where play begins with the first player");
  expect(Number.isFinite(countdown) && countdown >= 0 && countdown <= 60, "countdown", "0 to 60 seconds");
  expect(isList(seatNames) && seatNames.every((name) => typeof name === "string"), "seatNames", "a list of texts");
  expect(seats || !seatNames.length, "seatNames", "left out without seats or a cup");
  expect([10, 20, 30, 60].includes(rate), "rate", "10, 20, 30 or 60");
  checkFields("player", player);
  checkFields("input", input);
  checkSelectables("settings", settings);
  checkSelectables("choices", choices);
  expect(!(Object.keys(choices).length && "choices" in player), "player.choices", "left out with multiplayer.choices");
  if (Object.keys(input).length) {
    expect(!view, "input", "left out with a view");
    expect(!("input" in player), "player.input", "left out with multiplayer.input");
  }
  expect(
    view === 0 || (Number.isFinite(view) && view > 0 && view <= 1e9 && "x" in player && "y" in player),
    "view",
    "a radius, for players with x and y",
  );
  if (predict && !("vx" in player && "vy" in player) && !warned) {
    warned = true;
    console.warn("multiplayer.predict does nothing until multiplayer.player has vx and vy.");
  }
  return freeze(spec);
}

/** The part that the hub enforces. */
export function wireSpec(spec: Required<Spec>): { readonly player: object; readonly input: object } {
  const { seatNames: _seatNames, roomList: _roomList, quick: _quick, ...enforced } = spec;
  const [settings, choices] = [spec.settings, spec.choices].map((entries) =>
    mapEntries(entries, ({ label: _label, labels: _labels, ...values }) => values),
  );
  const declared = { player: fieldsOf(spec.player), input: fieldsOf(spec.input), settings, choices };
  return { ...enforced, ...declared };
}
