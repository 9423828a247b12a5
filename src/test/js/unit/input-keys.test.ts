import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { buttonName, Held } from "../../../main/ts/game/input/held.ts";
import { Keyboard } from "../../../main/ts/game/input/keyboard.ts";

const seeded = { seed: 7, numRuns: 300 };

const LETTERS = [..."qwertyuiopasdfghjklzxcvbnm"];
const codesOf = (letters: string) => [...letters].map((letter) => `Key${letter}`);
const CODES = [...codesOf("QWERTYUIOPASDFGHJKL"), "Semicolon", ...codesOf("ZXCVBNM"), "Comma", "Period", "Slash"];
const WASD = codesOf("WASD");
/** What each of CODES types. */
const LAYOUTS = {
  qwerty: [..."qwertyuiopasdfghjkl;zxcvbnm,./"],
  azerty: [..."azertyuiopqsdfghjklmwxcvbn,;:!"],
  qwertz: [..."qwertzuiopasdfghjklöyxcvbnm,.-"],
  dvorak: [..."',.pyfgcrlaoeuidhtns;qjkxbmwvz"],
  colemak: [..."qwfpgjluy;arstdhneiozxcvbkm,./"],
  russian: [..."йцукенгшщзфывапролджячсмитьбю."],
  greek: [...";ςερτυθιοπασδφγηξκλ", "Dead", ..."ζχψωβνμ,./"],
  hebrew: [..."/'קראטוןםפשדגכעיחלךףזסבהנמצתץ."],
  thai: [..."ๆไำพะัีรนยฟหกดเ้่าสวผปแอิืทมใฝ"],
  ime: CODES.map(() => "Process"),
};
type LayoutName = keyof typeof LAYOUTS;

function stroke(code: string, key: string, { repeat = false, modifiers = [] as string[] } = {}) {
  const getModifierState = (name: string) => modifiers.includes(name);
  return { code, key, repeat, metaKey: getModifierState("Meta"), getModifierState };
}

/** A game with a button for each of those keys, named after it. */
function game(keys: string[], steers = true) {
  const held = new Held();
  const keyboard = new Keyboard(
    held,
    keys.map((key) => ({ id: key, key })),
  );
  if (steers) keyboard.direction();
  const down = (...event: Parameters<typeof stroke>) => {
    keyboard.noticed(stroke(...event));
    return keyboard.down(stroke(...event));
  };
  const up = (...event: Parameters<typeof stroke>) => keyboard.up(stroke(...event));
  /** Ends a step, and tells what is still held. */
  const doing = () => {
    held.endStep();
    const { x, y } = steers ? keyboard.direction() : { x: 0, y: 0 };
    return [...keys.filter((id) => held.down(buttonName(id))), ...(x || y ? ["steer"] : [])];
  };
  const tap = (code: string, key: string) => {
    down(code, key);
    const done = doing();
    up(code, key);
    return done;
  };
  const tapOn = (layout: LayoutName, code: string) => tap(code, LAYOUTS[layout][CODES.indexOf(code)] as string);
  return { held, keyboard, down, up, doing, tap, tapOn };
}

test("on every layout each button has a key, and no key does two things", () => {
  const layouts = fc.constantFrom(...(Object.keys(LAYOUTS) as LayoutName[]));
  const spelled = fc.tuple(fc.constantFrom(...LETTERS), fc.boolean());
  const buttons = fc.uniqueArray(spelled, { minLength: 1, maxLength: 4, selector: ([letter]) => letter });
  const orders = fc.shuffledSubarray(CODES, { minLength: CODES.length });
  fc.assert(
    fc.property(layouts, buttons, fc.boolean(), orders, (layout, letters, steers, order) => {
      const keys = letters.map(([letter, asCode]) => (asCode ? `Key${letter.toUpperCase()}` : letter));
      const { tapOn } = game(keys, steers);
      for (const code of order) assert.ok(tapOn(layout, code).length <= 1, code);
      const done = new Map(order.map((code) => [code, tapOn(layout, code)]));
      for (const [code, things] of done) assert.ok(things.length <= 1, code);
      for (const key of keys) assert.ok([...done.values()].flat().includes(key), key);
      const lent = letters.map(([letter]) => `Key${letter.toUpperCase()}`);
      for (const code of WASD) if (steers && !lent.includes(code)) assert.deepEqual(done.get(code), ["steer"]);
    }),
    { ...seeded, numRuns: 2000 },
  );
});

test("a letter's key is the one that types it, or the one in its US place when that steers or is missing", () => {
  const cases: [LayoutName, string, string, boolean?][] = [
    ["azerty", "z", "KeyZ"],
    ["azerty", "z", "KeyW", false],
    ["azerty", "q", "KeyQ"],
    ["azerty", "a", "KeyQ"],
    ["qwertz", "z", "KeyY"],
    ["dvorak", "f", "KeyY"],
    ["dvorak", "e", "KeyE"],
    ["dvorak", "o", "KeyO"],
    ["dvorak", ",", "Comma"],
    ["colemak", "r", "KeyR"],
    ["russian", "f", "KeyF"],
    ["russian", ",", "Comma"],
    ["hebrew", "q", "KeyQ"],
    ["ime", "f", "KeyF"],
  ];
  for (const [layout, key, expected, steers] of cases) {
    const pressing = CODES.filter((code) => game([key], steers).tapOn(layout, code).includes(key));
    assert.deepEqual(pressing, [expected], `${key} on ${layout}`);
  }
});

test("a digit is pressed whatever its key types, and from the number pad", () => {
  const { tap } = game(["1", "4"]);
  for (const key of ["1", "&", "!", "Dead"]) assert.deepEqual(tap("Digit1", key), ["1"]);
  assert.deepEqual(tap("Numpad4", "4"), ["4"]);
  assert.deepEqual(tap("Numpad4", "ArrowLeft"), ["steer"]);
});

test("a code outranks a character, and a button outranks steering", () => {
  const { tap } = game(["Shift", "ShiftLeft", "w", "ArrowDown"]);
  assert.deepEqual(tap("ShiftLeft", "Shift"), ["ShiftLeft"]);
  assert.deepEqual(tap("ShiftRight", "Shift"), ["Shift"]);
  assert.deepEqual(tap("KeyW", "w"), ["w"]);
  assert.deepEqual(tap("ArrowDown", "ArrowDown"), ["ArrowDown"]);
  assert.deepEqual(tap("ArrowUp", "ArrowUp"), ["steer"]);
});

test("a key is read by the same rules, even if it went down before the game first asked", () => {
  const { keyboard, down, doing } = game(["z"], false);
  down("KeyF", "а");
  assert.deepEqual([keyboard.key("f"), keyboard.key("KeyF")], [true, true]);
  down("KeyW", "z");
  assert.deepEqual(doing(), ["z"]);
  assert.deepEqual(keyboard.direction(), { x: 0, y: -1 });
  assert.deepEqual([keyboard.key("KeyW"), keyboard.key("z"), doing()], [true, false, []]);
});

test("thrust that goes down just before the game first steers presses no button", () => {
  const { held, keyboard, down } = game(["z"], false);
  down("KeyW", "z");
  assert.deepEqual([keyboard.direction(), held.pressed(buttonName("z"))], [{ x: 0, y: -1 }, false]);
});

test("the browser keeps the keys that the game has no use for", () => {
  const { down } = game(["Space"], false);
  assert.deepEqual([down("Space", " "), down("Space", " ", { repeat: true })], [true, true]);
  assert.deepEqual([down("KeyW", "w"), down("Space", " ", { modifiers: ["Meta"] })], [false, false]);
});

test("a key whose release goes unreported does not stick", () => {
  const { down, up, doing } = game(["Shift", "CapsLock"]);
  const shifted = { modifiers: ["Shift"] };
  down("ShiftLeft", "Shift", shifted);
  down("ShiftRight", "Shift", shifted);
  up("ShiftRight", "Shift", shifted);
  assert.deepEqual(doing(), ["Shift"]);
  down("ShiftRight", "Shift", shifted);
  up("ShiftRight", "Shift");
  assert.deepEqual(doing(), []);
  down("KeyD", "d");
  down("MetaLeft", "Meta", { modifiers: ["Meta"] });
  assert.deepEqual(doing(), []);
  down("CapsLock", "CapsLock", { modifiers: ["CapsLock"] });
  assert.deepEqual(doing(), []);
});

test("a key that went down while typing stays out of the game until it is pressed again", () => {
  const { keyboard, down, up, doing, tap } = game(["Enter"]);
  keyboard.noticed(stroke("Enter", "Enter"));
  down("Enter", "Enter", { repeat: true });
  assert.deepEqual(doing(), []);
  up("Enter", "Enter");
  assert.deepEqual(tap("Enter", "Enter"), ["Enter"]);
});

test("in any order of presses, a button is down while something holds it and pressed once for each hold", () => {
  const moves = fc.tuple(
    fc.constantFrom("Digit1", "Numpad1", "finger", "blur"),
    fc.constantFrom("toggle", "repeat"),
    fc.constantFrom("1", "!", "&", "Process"),
  );
  fc.assert(
    fc.property(fc.array(moves, { maxLength: 60, size: "max" }), (list) => {
      const { held, keyboard, down, up, doing } = game(["1"]);
      const physical = new Set<string>();
      const heard = new Set<string>();
      for (const [source, move, label] of list) {
        let pressed = false;
        if (source === "blur") {
          keyboard.release();
          held.releaseAll();
          heard.clear();
        } else if (!physical.has(source)) {
          pressed = !heard.size;
          if (source === "finger") held.press(source, [buttonName("1")]);
          else down(source, label);
          physical.add(source);
          heard.add(source);
        } else if (move === "repeat" && source !== "finger") {
          down(source, label, { repeat: true });
          heard.add(source);
        } else {
          if (source === "finger") held.release(source);
          else up(source, label);
          physical.delete(source);
          heard.delete(source);
        }
        assert.equal(held.pressed(buttonName("1")), pressed);
        assert.deepEqual(doing(), heard.size ? ["1"] : []);
      }
    }),
    seeded,
  );
});
