import { isPromise } from "../common/async.ts";
import type { RulesFor } from "../common/option-rules.ts";
import { promisesHaveRun } from "../referee/promises.ts";
import type { OptionRule } from "../room/api.ts";
import { checkOptions } from "../room/options/check.ts";
import { isObject } from "../room/state/json.ts";
import { NAME_CHARACTERS } from "../room/state/limits.ts";
import type { Controls, Effect, Play, PlayOptions, TestGame, TestPlayer } from "./api.ts";
import { copiesOf, type Rules } from "./copies.ts";
import type { Page } from "./page.ts";
import { Sandbox } from "./sandbox.ts";
import { Table } from "./table.ts";

const STEPS_A_SECOND = 60;

const number: OptionRule = ["a number", Number.isFinite];
const list: OptionRule = ["a list", Array.isArray];
const HOLD: RulesFor<Controls> = { x: number, y: number, buttons: list, keys: list, pointer: ["an object", isObject] };

/** Plain data, which any test runner can compare and print. */
const copy = <T>(value: unknown): T => JSON.parse(JSON.stringify(value));

/** Not a whole number, unless the seconds are whole steps. */
function stepsIn(seconds: number): number {
  if (!(Number.isFinite(seconds) && seconds >= 0))
    throw new TypeError(`The seconds must be 0 or more, not ${seconds}.`);
  return seconds * STEPS_A_SECOND;
}

function holds(isDone: () => unknown): unknown {
  const outcome = isDone();
  if (isPromise(outcome)) throw new TypeError("stepUntil cannot wait for a promise. Call stepAsync in a loop.");
  return outcome;
}

/** Runs a test's call, and lets the room answer it. */
function perform<T>(table: Table, sandbox: Sandbox, work: () => T): T {
  return sandbox.run(() => {
    const result = work();
    table.settle();
    return result;
  });
}

function playerOf(table: Table, sandbox: Sandbox, id: string, name: string): TestPlayer {
  const { hub } = table;
  const page = (): Page => {
    const found = table.pages.get(id);
    if (!found) throw new Error(`${name} has left, or has no link.`);
    return found;
  };
  const act = <T>(work: () => T) => perform(table, sandbox, work);
  return {
    id,
    get me() {
      const me = table.referee.room.inspect().players.find((player) => player.id === id);
      if (!me) throw new Error(`${name} has left.`);
      return copy<TestPlayer["me"]>(me);
    },
    get sees() {
      const { shared, secrets, players, things } = page().room;
      return copy<TestPlayer["sees"]>({ shared, secrets, players, things });
    },
    get profile() {
      return copy<TestPlayer["profile"]>(hub.progress.profileOf(name));
    },
    act: (action, data) => act(() => page().act(action, data, () => table.settle())),
    set: (patch) => act(() => page().room.me.set(patch, { snap: true })),
    input: (patch) => act(() => page().input(patch)),
    hold(controls = {}) {
      checkOptions("hold", controls, HOLD);
      page().hold(controls);
    },
    press: (button) => page().controls.press(button),
    tap: (x, y) => act(() => page().tap(x, y)),
    choose: (choices) => act(() => hub.choose(id, choices)),
    drop: () => act(() => hub.drop(id)),
    reload: () => act(() => table.openPage(id)),
    leave: () => act(() => hub.remove(id)),
  };
}

function gameAt(table: Table, sandbox: Sandbox): TestGame {
  const { hub } = table;
  const act = <T>(work: () => T) => perform(table, sandbox, work);
  const state = () => table.referee.room.inspect();
  /** The part of a step that has been asked for and not run, or below 0 run ahead. */
  let owed = 0;
  const stepsDue = (seconds: number) => {
    owed += stepsIn(seconds);
    const due = Math.max(0, Math.round(owed));
    owed -= due;
    return due;
  };
  const step = (seconds = 1 / STEPS_A_SECOND) =>
    sandbox.run(() => {
      for (let left = stepsDue(seconds); left && !sandbox.hasFailed; left--) table.step();
      table.catchUp();
    });
  const settleAsync = async () => {
    await promisesHaveRun();
    table.settle();
  };
  return {
    join(name, options = {}) {
      if (typeof name !== "string" || !name || [...name].length > NAME_CHARACTERS) {
        throw new TypeError(`join needs a name of 1 to ${NAME_CHARACTERS} characters.`);
      }
      checkOptions("join", options, ["team", "choices", "profile", "user"]);
      const id = act(() => table.join(name, options));
      return playerOf(table, sandbox, id, name);
    },
    start(options = {}) {
      checkOptions("start", options, ["saved", "savedVersion"]);
      act(() => hub.start(options));
    },
    step,
    stepUntil(isDone, limit = 600) {
      const most = stepsIn(limit);
      let steps = 0;
      for (; !holds(isDone); steps++) {
        if (steps >= most) throw new Error(`This did not hold within ${limit} s of play: ${isDone}`);
        step();
      }
      return steps / STEPS_A_SECOND;
    },
    stepAsync: (seconds = 1 / STEPS_A_SECOND) =>
      sandbox.runAsync(async () => {
        await settleAsync();
        for (let left = stepsDue(seconds); left && !sandbox.hasFailed; left--) {
          table.step();
          await settleAsync();
        }
      }),
    moveRules: () => act(() => table.moveRules()),
    setSettings: (settings) => act(() => hub.setSettings(settings)),
    board: (name) => hub.progress.board(name),
    get shared() {
      return copy<TestGame["shared"]>(state().shared);
    },
    get secrets() {
      return copy<TestGame["secrets"]>(state().secrets);
    },
    get players() {
      return copy<TestGame["players"]>(state().players);
    },
    get things() {
      return copy<TestGame["things"]>(state().things);
    },
    get now() {
      return sandbox.now / 1000;
    },
    get match() {
      return hub.match.number;
    },
    get phase() {
      return hub.match.phase;
    },
    get result() {
      return copy<TestGame["result"]>(hub.match.result);
    },
    get cup() {
      const { cup } = hub.match.facts;
      return cup && { ...cup, nextAt: cup.nextAt / 1000 };
    },
    get effects() {
      return copy<Effect[]>(hub.state.effects);
    },
    get save() {
      return copy(hub.save);
    },
  };
}

export const play = ((rules: Rules, options: PlayOptions = {}) => {
  checkOptions("play", options, ["seed", "settings", "slot"]);
  const { seed = 1, settings = {}, slot } = options;
  if (!Number.isInteger(seed)) throw new TypeError(`The seed must be a whole number, not ${seed}.`);
  const sandbox = new Sandbox(seed);
  const table = sandbox.run(() => new Table(copiesOf(rules, slot, sandbox), sandbox));
  const game = gameAt(table, sandbox);
  game.setSettings(settings);
  return game;
}) as Play;
