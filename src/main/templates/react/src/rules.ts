// The page and the referee both import this, so nothing here may use the DOM or React.
import type { G, GameOptions } from "roomhub";

const PAIRS = 8;
const TURN_SECONDS = 20;
/** How long two cards that differ stay face up. */
const LOOK_SECONDS = 1.2;

/** A card that lies face down has neither. */
export interface CardState {
  readonly face?: number;
  readonly owner?: string;
}

export interface Shared {
  cards: CardState[];
  /** A player's id. */
  turn: string;
  turnEndsAt: number;
}

export type Match = G<Shared>;

/** Those that this turn has turned up. */
export const openCards = (g: Match) => g.shared.cards.filter((card) => card.face !== undefined && !card.owner);
export const pairsOf = (g: Match, id: string) => g.shared.cards.filter((card) => card.owner === id).length / 2;
export const mayFlip = (g: Match, id: string) => g.shared.turn === id && openCards(g).length < 2;

function shuffledDeck(): number[] {
  const deck: number[] = [];
  for (let i = 0; i < 2 * PAIRS; i++) deck.splice(Math.floor(Math.random() * (i + 1)), 0, i % PAIRS);
  return deck;
}

function flip(g: Match, id: string, index: number): void {
  const face: number = g.secrets.deck[index];
  const [first] = openCards(g);
  const cards = g.shared.cards.map((card, i) => (i === index ? { face } : card));
  if (first?.face === face) {
    const claimed = cards.map((card) => (card.face === face ? { face, owner: id } : card));
    g.shared.set({ cards: claimed, turnEndsAt: g.now + TURN_SECONDS });
    g.fx("coin");
    if (claimed.every((card) => card.owner)) finish(g);
  } else {
    g.shared.set({ cards, turnEndsAt: g.now + (first ? LOOK_SECONDS : TURN_SECONDS) });
    g.fx("click");
  }
}

function finish(g: Match): void {
  const most = Math.max(...g.players.map(({ id }) => pairsOf(g, id)));
  const best = g.players.filter(({ id }) => pairsOf(g, id) === most);
  g.gameOver(best.length === 1 ? best[0].id : { text: "A draw" });
}

function passTurn(g: Match): void {
  const next = g.players[(g.players.findIndex(({ id }) => id === g.shared.turn) + 1) % g.players.length];
  const cards = g.shared.cards.map((card) => (card.owner ? card : {}));
  g.shared.set({ cards, turn: next.id, turnEndsAt: g.now + TURN_SECONDS });
}

export const rules: GameOptions<Shared> = {
  namespace: "my-game",
  // Whoever is alone plays against a bot.
  multiplayer: { max: 4, bots: 2 },

  setup(g) {
    // A page runs this too, but only the referee's writes count.
    if (!g.isHost) return;
    const deck = shuffledDeck();
    // A secret goes only to the player whose id is its key, so this one goes to nobody.
    g.secrets.set({ deck });
    g.shared.set({ cards: deck.map(() => ({})), turn: g.players[0].id, turnEndsAt: g.now + TURN_SECONDS });
  },

  // Judges each g.act. A page can send anything, so check all of it. False refuses.
  onAction(g, from, name, index) {
    const card = Number.isInteger(index) && g.shared.cards[index];
    if (name !== "flip" || !mayFlip(g, from) || !card || card.face !== undefined) return false;
    flip(g, from, index);
  },

  // Runs 60 times a second. The rules have no timers: they keep an end time, and look at the clock.
  host(g) {
    if (g.now >= g.shared.turnEndsAt || !g.player(g.shared.turn)) passTurn(g);
  },
};
