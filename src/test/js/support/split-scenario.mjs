// Cuts one of three nodes off from the others. It must run in an empty network namespace, where it builds a switch
// and gives each node a namespace with two cables: one to the switch, and one for players that is never cut.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { until } from "../../../../tools/harness/clients.mjs";
import { countingMatch, enter, newSpec } from "../../../../tools/harness/counting.mjs";
import { startFleet } from "../../../../tools/harness/fleet.mjs";
import { listsShow } from "./clients.mjs";

assert.deepEqual(networkInterfaces(), {}, "run this through failover-split.test.mjs");

const NUMBERS = [1, 2, 3];
const run = (...words) => execFileSync(words[0], words.slice(1));
const ip = (command, inside = []) => run(...inside, "ip", ...command.split(" "));

async function machine(n) {
  // The namespace lasts as long as this process, whose end closes the holder's input.
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"]);
  await once(holder.stdout, "data");
  const inside = ["nsenter", `--net=/proc/${holder.pid}/ns/net`];
  ip(`link add port${n} type veth peer name cluster netns ${holder.pid}`);
  ip(`link set port${n} master switch up`);
  ip(`link add door${n} type veth peer name public netns ${holder.pid}`);
  ip(`address add 10.1.${n}.1/24 dev door${n}`);
  ip(`link set door${n} up`);
  ip(`address add 10.0.0.${n}/24 dev cluster`, inside);
  ip(`address add 10.1.${n}.2/24 dev public`, inside);
  for (const device of ["lo", "cluster", "public"]) ip(`link set ${device} up`, inside);
  const members = NUMBERS.map((other) => `10.0.0.${other}`).join(",");
  return { wrapper: inside, args: ["--bind", `10.1.${n}.2`, "--cluster-bind", `10.0.0.${n}`, "--members", members] };
}

async function splitAndHeal(fleet) {
  const at = (node) => () => fleet.door(node);
  const doors = fleet.nodes.map(at);
  const spec = newSpec();
  // Each node gets a room with a player on every node, which takes all six directions between them.
  const matchOnEachNode = () =>
    Promise.all(doors.map((_, first) => countingMatch([...doors.slice(first), ...doors.slice(0, first)], { spec })));
  const allGoOn = (matches) => Promise.all(matches.map((match) => match.goesOn()));
  const [cutOff, restarted] = fleet.nodes;
  await fleet.whole();
  const matches = await matchOnEachNode();
  matches.push(await countingMatch([at(cutOff), at(cutOff)], { spec }));

  ip("link set port1 nomaster");
  await until(() => !cutOff.ready && restarted.peers() === 2, 60_000);
  await allGoOn(matches);
  await assert.rejects(enter(at(cutOff), spec), { code: "busy" });

  ip("link set port1 master switch");
  await fleet.whole();
  matches.push(...(await matchOnEachNode()));
  await restarted.stop();
  await restarted.start();
  await fleet.whole();
  matches.push(...(await matchOnEachNode()));

  await allGoOn(matches);
  const codes = matches.map((match) => match.code);
  await listsShow(doors, spec, codes);

  // Worse than is promised: one node dies while all three are apart, so each survivor has rooms that the other lacks.
  await fleet.whole();
  for (const n of [1, 2]) ip(`link set port${n} nomaster`);
  await until(() => fleet.nodes.every((node) => !node.ready), 60_000);
  await fleet.nodes[2].kill();
  for (const n of [1, 2]) ip(`link set port${n} master switch`);

  await allGoOn(matches);
  await listsShow(doors.slice(0, 2), spec, codes);
  await Promise.all(matches.map((match) => match.finish()));
}

ip("link add switch up type bridge");
const fleet = await startFleet(await Promise.all(NUMBERS.map(machine)));
try {
  await splitAndHeal(fleet);
  process.exit(0);
} catch (error) {
  console.error(error, fleet.logs());
  process.exit(1);
}
