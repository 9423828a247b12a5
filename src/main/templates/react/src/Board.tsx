import { useMatch } from "roomhub/react";
import { Card } from "./Card.tsx";
import { type Match, mayFlip, pairsOf } from "./rules.ts";

export function Board({ g }: { g: Match }) {
  // Renders again only when what it picks has changed. Undefined until there is a match.
  const view = useMatch(g, (g) => ({
    cards: g.shared.cards.map((card, index) => ({ index, face: card.face, color: g.player(card.owner)?.color })),
    isMyMove: mayFlip(g, g.me.id),
  }));
  if (!view) return null;

  return (
    <div className="board">
      <Turn g={g} />
      <div className="cards">
        {view.cards.map((card) => (
          <Card key={card.index} {...card} disabled={!view.isMyMove} onFlip={() => g.act("flip", card.index)} />
        ))}
      </div>
      <Scores g={g} />
    </div>
  );
}

function Turn({ g }: { g: Match }) {
  const whose = useMatch(g, (g) => (g.shared.turn === g.me.id ? "Your" : `${g.player(g.shared.turn)?.name}'s`));
  const seconds = useMatch(g, (g) => Math.max(0, Math.ceil(g.shared.turnEndsAt - g.now)));
  return (
    <header>
      <h1 aria-live="polite">{whose} turn</h1>
      <span role="timer">{seconds} s</span>
    </header>
  );
}

function Scores({ g }: { g: Match }) {
  const players = useMatch(g, (g) =>
    g.players.map(({ id, name, color }) => ({ id, name, color, pairs: pairsOf(g, id), plays: id === g.shared.turn })),
  );
  return (
    <ul className="scores">
      {players?.map(({ id, name, color, pairs, plays }) => (
        <li key={id} style={{ color }} aria-current={plays}>
          <span>{id === g.me.id ? "You" : name}</span>
          <b>{pairs}</b>
        </li>
      ))}
    </ul>
  );
}
