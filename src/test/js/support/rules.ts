// The example games in "roomhub/test".
import { play } from "../../../main/ts/package/test.ts";
import type { PlayOptions, TestGame, TestPlayer } from "../../../main/ts/testing/api.ts";

/** As built, since Marbles gets its three.js there. */
const GAMES = "target/classes/webroot/games";

/** They leave no place for a bot. */
export const FOUR_PEOPLE = ["Ann", "Bo", "Cy", "Di"];

/** The room, and then its players. */
export function gather(file: string, names: string[], options?: PlayOptions): [TestGame, ...TestPlayer[]] {
  const game = play(`${GAMES}/${file}`, options);
  return [game, ...names.map((name) => game.join(name))];
}

export const begin: typeof gather = (...given) => {
  const gathered = gather(...given);
  gathered[0].start();
  return gathered;
};

type Steering = [TestPlayer, (view) => Record<string, unknown>];

/** In each step, each player gives the input that their function makes of the room. */
export function steerUntil(game: TestGame, steerings: Steering[], isDone: () => unknown): void {
  game.stepUntil(() => {
    for (const [player, steer] of steerings) player.input(steer({ me: player.me, shared: game.shared }));
    return isDone();
  }, 90);
}
