// What the calls of room.js accept as options.

import { isPromise } from "../../common/async.ts";
import { orNull, type RulesFor, flag as strictFlag } from "../../common/option-rules.ts";
import type {
  BoardOptions,
  ClientOptions,
  JoinOptions,
  OptionRule,
  ProfileOptions,
  Result,
  SetOptions,
  StartOptions,
} from "../api.ts";
import { isObject } from "../state/json.ts";
import { checkOptions } from "./check.ts";

const ofType = (expected: string, ...types: string[]) => orNull([expected, (value) => types.includes(typeof value)]);

const flag = orNull(strictFlag);
/** Such as `wrapped && speed`, which is right wherever an `if` would take it. */
const condition = ofType("true or false", "boolean", "number");
const text = ofType("text", "string");
const textOrNumber = ofType("text", "string", "number");
const object: OptionRule = ["an object", isObject];
const token = orNull([
  "text, a promise of it, or a function that gives either",
  (value) => ["string", "function"].includes(typeof value) || isPromise(value),
]);

const CLIENT: RulesFor<ClientOptions> = {
  hub: text,
  token,
  WebSocket: ofType("a class", "function"),
  spec: object,
  lang: text,
  about: object,
  loop: flag,
};
const JOIN: RulesFor<JoinOptions> = {
  spec: object,
  code: textOrNumber,
  key: textOrNumber,
  quick: ofType("true or an object of settings", "boolean", "object"),
  name: text,
  token,
  private: flag,
  create: flag,
  alone: flag,
  local: flag,
  localName: text,
};
const RESULT: RulesFor<Result> = {
  winner: ofType("a player's id", "string"),
  team: orNull(["a team's number", Number.isInteger]),
  text: textOrNumber,
};
export const ROOMS = { spec: object };
export const PROFILE: RulesFor<ProfileOptions> = { spec: object, token };
export const BOARD: RulesFor<BoardOptions> = {
  ...PROFILE,
  top: [
    "a whole number from 1 to 100",
    (value) => Number.isInteger(value) && Number(value) > 0 && Number(value) <= 100,
  ],
  around: flag,
  previous: flag,
};
export const SET: RulesFor<SetOptions> = { snap: condition };
export const START: RulesFor<StartOptions> = { resume: flag, from: text, save: flag, keepSave: flag };

export function checkClient(where: string, options: ClientOptions): void {
  checkOptions(where, options, CLIENT);
  if (options.about) checkOptions("about", options.about, { title: text, link: text });
}

export const checkJoin = (options: JoinOptions): void => checkOptions("join", options, JOIN);

export function checkResult(result: unknown): void {
  if (typeof (result || "") === "string") return;
  if (!isObject(result)) throw new TypeError("gameOver takes a winner's id, or {winner, team, text}.");
  checkOptions("gameOver", result, RESULT);
}
