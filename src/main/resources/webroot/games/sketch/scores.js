import { element, onChange } from "./dom.js";

function row({ name, color, avatar, score, mark, className }) {
  return element(
    "li",
    { className },
    element("span", { className: "avatar", style: `--color: ${color}` }, avatar, element("i", {}, mark)),
    element("bdi", {}, name),
    element("b", {}, score),
  );
}

/** Returns the function that keeps `list` filled with the players, the best first. */
export function createScores(g, list) {
  const render = onChange((rows) => list.replaceChildren(...rows.map(row)));
  return () => {
    const { step, drawer, scores = {}, gained = {} } = g.shared;
    const best = Math.max(1, ...Object.values(scores));
    const markOf = (id) => {
      if (step === "over") return scores[id] === best ? "👑" : "";
      return id === drawer ? "✏️" : id in gained ? "✅" : "";
    };
    const rows = g.players.map(({ id, name, color, choices, away }) => {
      const className = away ? "away" : id === g.me.id ? "me" : "";
      return { name, color, avatar: choices.avatar, score: scores[id] ?? 0, mark: markOf(id), className };
    });
    render(rows.sort((a, b) => b.score - a.score));
  };
}
