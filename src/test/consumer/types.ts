// Compiled against the built declarations. Every line after an expected error must fail, and no other.
import { type G, Game, type Player, tickcli } from "roomhub";

interface State {
  score: Record<string, number>;
  ball?: { x: number; y: number };
  deck: number[];
  phase: "deal" | "play";
}
interface Fields {
  x: number;
  ready: boolean;
  motto: string;
}

const leader = (g: G<State, Fields>): Player<Fields> | undefined => g.players.find((p) => g.shared.score[p.id] === 10);

Game<State, Fields>({
  multiplayer: { player: { x: [0, 1], ready: Boolean, motto: { text: 20 } } },
  host(g) {
    g.shared.set({ score: { [g.me.id]: 1, gone: null }, ball: { x: 2 }, deck: g.shared.deck, phase: "play" });
    g.shared.set({ ball: null, score: g.replace({}) });
    g.gameOver(leader(g)?.id);
    g.room.shared.deck[0]?.toFixed();
    // @ts-expect-error: no such key
    g.shared.set({ scores: {} });
    // @ts-expect-error: a score is a number
    g.shared.set({ score: { a: "1" } });
    // @ts-expect-error: no such phase
    g.shared.set({ phase: "over" });
    // @ts-expect-error: a replacement must be whole
    g.shared.set({ ball: g.replace({ x: 1 }) });
    // @ts-expect-error: frozen all the way down
    g.shared.score.a = 1;
    // @ts-expect-error: lists too
    g.latest.shared.deck.push(1);
    // @ts-expect-error: a flag is no number
    g.me.set({ ready: 1 });
  },
});

// @ts-expect-error: a named field must be declared
Game<State, Fields>({ multiplayer: { player: { x: [0, 1], ready: Boolean } } });
// @ts-expect-error: and declared as what it is
Game<State, Fields>({ multiplayer: { player: { x: Boolean, ready: Boolean, motto: { text: 20 } } } });
// @ts-expect-error: a misspelt option
Game({ titel: "A" });
// @ts-expect-error: no such kind of field
Game({ multiplayer: { player: { motto: String } } });

Game({
  multiplayer: { player: { x: [0, 9], z: Number, ready: Boolean, motto: { text: 20 } } },
  setup(g) {
    g.me.set({ ...g.spawnNear({ keys: ["x", "z"], skip: (p) => p.ready }), motto: g.me.motto.trim() });
    g.shared.set({ anything: g.shared.goes.here });
    // @ts-expect-error: the fields follow from their declaration
    g.me.set({ y: 1 });
    // @ts-expect-error: and so do their types
    g.players[0]?.x.trim();
    // @ts-expect-error: the point has the keys that were asked for
    g.spawnNear({ keys: ["x", "z"] }).y;
  },
});

const named = await tickcli.join<State, Fields>({ code: "ABCD" });
named.on("join", (player) => player.motto.trim());
named.eased().shared.ball?.x.toFixed();
// @ts-expect-error: a list is no number
named.shared.set({ deck: 1 });
// @ts-expect-error: no such event
named.on("joined", () => {});

const inferred = await tickcli.create({ hub: "/" }).join({ spec: { namespace: "a", player: { x: [0, 1] } } });
inferred.shared.set({ total: inferred.shared.total + inferred.me.x });
// @ts-expect-error: undeclared
inferred.me.set({ y: 1 });
