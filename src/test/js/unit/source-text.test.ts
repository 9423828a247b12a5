import assert from "node:assert/strict";
import { test } from "node:test";
import { callback } from "../../../main/ts/common/option-rules.ts";
import { lineOfKey, optionIn } from "../../../main/ts/common/source-text.ts";
import { checkOptions } from "../../../main/ts/room/options/check.ts";

test("a key is found in each way of writing it, and not in comments, text, bodies or other objects", () => {
  for (const written of ["speed: 1", '"speed": 1', "speed(g) {}", "async speed(g) {}", "speed"]) {
    const source = `const other = { speed: 2 };
      Game({ // speed: 3, and it's a comment
        /* { speed: 4 }
        */ title: "{ speed: 5 } http://(", list: [1, speed, 2],
        setup(g) { g.shared.set({ speed: g.speed }); },
        size: speed,
        ${written},
      });`;
    assert.equal(lineOfKey(source, "speed", 2), 7, written);
  }
});

test("options that are made before the call are found too, and a key that is not written is not", () => {
  assert.equal(lineOfKey("const options = {\n  onfx() {},\n};\nGame(options);", "onfx", 4), 2);
  assert.equal(lineOfKey("Game({ ...rules });\nrules.onfx();", "onfx", 1), 0);
});

test("the SDK's words for an unknown option and for a wrong value name the option", () => {
  const refused = (given: object, name: string) =>
    assert.throws(
      () => checkOptions("Game", given, { onFx: callback }),
      (error) => optionIn(`${error}`) === name,
    );
  refused({ onfx: 1 }, "onfx");
  refused({ onFx: 1 }, "onFx");
  assert.equal(optionIn("shared.x is NaN"), undefined);
});
