// For the browser tests of games whose rules the hub runs.
import assert from "node:assert/strict";
import { until } from "../../../../tools/harness/clients.mjs";
import { isRunning, refereeProcesses } from "../../../../tools/harness/games.mjs";

/** None of the pages hosts, and none of the hub's referees has failed. */
export async function assertRefereed(hub, ...pages) {
  for (const page of pages) {
    const duty = await page.evaluate(() => [tickcli.room.refereed, tickcli.room.isHost, tickcli.room.hostId]);
    assert.deepEqual(duty, [true, false, null]);
  }
  assert.doesNotMatch(hub.output(), /A referee (threw|does not load)/);
}

/** Ends the process that runs that game's rules. The hub starts another. */
export async function killReferee(hub, game) {
  const [pid, ...others] = refereeProcesses(hub, game);
  assert.deepEqual([typeof pid, others], ["number", []]);
  process.kill(pid, "SIGKILL");
  await until(() => !isRunning(pid));
}
