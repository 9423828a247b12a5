import { after, before, test } from "node:test";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { matchOf, refereesOf, walk } from "../support/action.mjs";
import { playSeeded } from "../support/seeded-inputs.mjs";

let fleet;
before(async () => {
  const games = gamesFolder(refereesOf([walk, { namespace: "refereed", rate: 60 }]));
  fleet = await startFleet((await loopbackNodes()).map(({ args }) => ({ args: [...args, "--games", games] })));
});
after(() => fleet.close());

test("every input is applied once, and no page is corrected, when the room's node is killed", async (t) => {
  await fleet.whole();
  const [owner, ...others] = fleet.nodes;
  const games = ["hosted", "refereed"].map((namespace) => walk({ namespace, rate: 60 }));
  const link = { delay: 20, jitter: 20 };
  // Rooms are made where their first page comes in. Its proxy leads on to another node once that one is dead.
  const links = [
    { ...link, to: () => (owner.ready ? owner : others[0]).hub },
    ...others.map(({ hub }) => ({ ...link, to: () => hub })),
  ];
  const matches = await Promise.all(games.map((game) => matchOf(t, owner.hub, game, links)));
  let killed;
  await Promise.all(
    games.map((game, index) =>
      playSeeded(game, matches[index], async (playsOn) => {
        killed ??= owner.kill();
        await killed;
        // A page takes a second of steps by itself, so the second lot shows that the rules are back.
        for (let lot = 0; lot < 4; lot++) await playsOn();
      }),
    ),
  );
});
