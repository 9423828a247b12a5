import assert from "node:assert/strict";
import { test } from "node:test";
import { Lifecycle } from "../../../main/ts/room/session/lifecycle.ts";

/** The state after each input. */
function statesAfter(inputs) {
  const lifecycle = new Lifecycle();
  return inputs.split(" ").map((input) => {
    lifecycle.on(input);
    return lifecycle.state;
  });
}

test("a page is back only with the room message that follows its welcome", () => {
  assert.equal(
    statesAfter("welcome room room drop welcome drop welcome room").join(" "),
    "joining seated seated dropped resuming resuming resuming seated",
  );
});

test("a second welcome is a resume even if the page never heard of the drop", () => {
  assert.equal(statesAfter("welcome room welcome room").join(" "), "joining seated resuming seated");
});

test("a lapsed seat stays lapsed until the page is in a room again", () => {
  assert.equal(
    statesAfter("room drop lapse welcome drop move welcome room lapse").join(" "),
    "seated dropped lapsed lapsed lapsed rejoining rejoining seated seated",
  );
});

test("nothing follows a close", () => {
  assert.deepEqual(new Set(statesAfter("close welcome room drop lapse move")), new Set(["closed"]));
});
