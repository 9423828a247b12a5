import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { cluster, loneHub } from "../support/simulation/hubs.mjs";
import { simulate } from "../support/simulation/simulate.mjs";

const FIRST_SEED = Number(process.env.SIMULATION_SEED ?? 1);
const SEEDS = Number(process.env.SIMULATION_SEEDS ?? 1);

/** A run that had less of any of these has not shown much. Each is far below what a run usually has. */
const AT_LEAST = {
  "accepted actions": 200,
  "refused actions": 50,
  "contested removals": 50,
  "secrets dealt": 50,
  "acknowledged saves": 10,
  "saves continued": 2,
  "new matches": 4,
  "host moves": 15,
  "dropped links": 20,
  "stalled links": 15,
  "rooms restored": 4,
  joins: 90,
  reloads: 10,
  leaves: 2,
  kicks: 2,
};

describe("rooms keep their promises under random play and faults", () => {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    for (const [where, start] of Object.entries({ "a lone hub": loneHub, "three nodes": cluster })) {
      test(`on ${where}, with SIMULATION_SEED=${seed}`, async (t) => {
        const hubs = await start();
        t.after(() => hubs.close());

        const tally = await simulate(hubs, seed);

        t.diagnostic([...tally].map(([what, count]) => `${count} ${what}`).join(", "));
        const tooRare = Object.keys(AT_LEAST).filter((what) => (tally.get(what) ?? 0) < AT_LEAST[what]);
        assert.deepEqual(tooRare, []);
      });
    }
  }
});
