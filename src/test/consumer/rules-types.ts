// The same for "roomhub/test".
import type { GameOptions } from "roomhub";
import { play, type TestPlayer } from "roomhub/test";

interface State {
  count: number;
}
interface Fields {
  x: number;
}

const rules: GameOptions<State, Fields> = { multiplayer: { player: { x: Number } } };

for (const game of [play(rules), play(() => rules, { seed: 2 }), play<State, Fields>("referee.js")]) {
  const ann: TestPlayer<State, Fields> = game.join("Ann");
  ann.set({ x: game.shared.count + ann.me.x + ann.sees.shared.count });
  ann.act("add", 1).ok.valueOf();
  game.result?.winner?.trim();
  // @ts-expect-error: no such key
  game.shared.score;
  // @ts-expect-error: no such field
  game.players[0]?.y;
  // @ts-expect-error: x is a number
  ann.set({ x: "1" });
}

const inferred = play({ multiplayer: { player: { ready: Boolean } } }).join("Bo");
inferred.set({ ready: true });
// @ts-expect-error: ready is a flag
inferred.set({ ready: 1 });
