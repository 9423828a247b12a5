// In each round everyone has a turn: pick a word, draw it while the others guess, then see it revealed.
// The word is in `g.secrets` until then. Nothing here needs a page, so the referee can import it.
import { edited } from "./strokes.js";
import { inBoth } from "./text.js";
import { blanks, judge, LIST_NAMES, wordsIn } from "./words.js";

export const SECONDS = { pick: 15, draw: 75, reveal: 4 };
export const LONGEST_LINE = 80;
const [KEPT_LINES, KEPT_WORDS] = [30, 30];
/** Long enough for a reload. After that the game goes on without whoever is away. */
const PATIENCE = 8;
/** The seconds that an action uses up, and how many a player can save. A page that floods is refused. */
const PACE = { say: { cost: 0.7, saved: 4 }, draw: { cost: 0.03, saved: 15 } };

// A move of the rules empties these, which only gives everyone a fresh start.
const lastSeen = new Map();
const usedUntil = { say: new Map(), draw: new Map() };

const present = (g) => g.players.filter(({ id, away }) => !away || g.now - lastSeen.get(id) < PATIENCE);
const begin = (g, step) => g.shared.set({ step, until: g.now + SECONDS[step] });
const timeLeft = (g) => Math.max(0, g.shared.until - g.now) / SECONDS.draw;
export const knowsWord = ({ shared }, id) =>
  (shared.step === "pick" || shared.step === "draw") && (id === shared.drawer || id in shared.gained);

function keepsPace(g, id, name) {
  const used = usedUntil[name];
  for (const other of used.keys()) if (!g.player(other)) used.delete(other);
  const until = Math.max(used.get(id) ?? -Infinity, g.now - PACE[name].saved) + PACE[name].cost;
  if (until <= g.now) used.set(id, until);
  return until <= g.now;
}

/** Adds a line to the chat. With `only`, it goes into those players' secrets instead. */
function post(g, from, kind, text, only) {
  const { name, color } = g.player(from);
  const line = { number: (g.shared.lines ?? 0) + 1, name, color, kind, text };
  const withLine = (chat = []) => ({ chat: [...chat, line].slice(-KEPT_LINES) });
  g.shared.set({ lines: line.number });
  if (only) for (const { id } of only) g.secrets.set({ [id]: withLine(g.secrets[id]?.chat) });
  else g.shared.set(withLine(g.shared.chat));
}

function award(g, id, points) {
  const { scores, gained } = g.shared;
  g.shared.set({ scores: { [id]: (scores[id] ?? 0) + points }, gained: { [id]: (gained[id] ?? 0) + points } });
}

function say(g, from, data) {
  const text = typeof data === "string" && [...data.trim()].slice(0, LONGEST_LINE).join("");
  if (!text || !keepsPace(g, from, "say")) return false;
  // No filter could catch every way to spell a word out, so those who know it talk only to each other.
  const knowing = g.players.filter(({ id }) => knowsWord(g, id));
  if (knowsWord(g, from)) return post(g, from, "whisper", text, knowing);
  const verdict = g.shared.step === "draw" ? judge(text, g.secrets.word) : "wrong";
  if (verdict === "wrong") return post(g, from, "say", text);
  if (verdict === "close") return post(g, from, "close", text, [{ id: from }]);
  const points = 100 + 10 * Math.round(20 * timeLeft(g));
  award(g, from, points);
  award(g, g.shared.drawer, Math.round(points / g.players.length));
  g.secrets.set({ [from]: { word: g.secrets.word } });
  post(g, from, "got", "");
}

function nextTurn(g) {
  const waiting = present(g).find(({ id }) => !g.shared.drawn.includes(id));
  if (!waiting && g.shared.round === g.settings.rounds) return finish(g);
  if (!waiting) g.shared.set({ round: g.shared.round + 1, drawn: [] });
  const { id } = waiting ?? present(g)[0];
  const unused = wordsIn(g.settings.words).filter(({ en }) => !g.secrets.used.includes(en[0]));
  const offers = [1, 2, 3].flatMap(() => unused.splice(Math.floor(Math.random() * unused.length), 1));
  for (const player of g.players) g.secrets.set({ [player.id]: { word: null } });
  g.secrets.set({ word: null, [id]: { offers } });
  const drawn = [...g.shared.drawn.filter((other) => g.player(other)), id];
  g.shared.set({ drawer: id, drawn, strokes: [], gained: g.replace({}), blanks: null, answer: null });
  begin(g, "pick");
}

function pick(g, index) {
  const { drawer } = g.shared;
  const word = g.secrets[drawer].offers[index];
  const used = [...g.secrets.used, word.en[0]].slice(-KEPT_WORDS);
  g.secrets.set({ word, used, [drawer]: { word, offers: null } });
  g.shared.set({ blanks: blanks(word, 0) });
  begin(g, "draw");
}

function reveal(g) {
  g.shared.set({ answer: g.secrets.word });
  begin(g, "reveal");
}

function finish(g) {
  const scoreOf = ({ id }) => g.shared.scores[id] ?? 0;
  const best = Math.max(0, ...g.players.map(scoreOf));
  const winners = g.players.filter((player) => scoreOf(player) === best);
  g.shared.set({ step: "over" });
  // A result's text is the same for everyone, so it has no words. The card names a winner in each language.
  if (winners.length === 1) g.gameOver({ winner: winners[0].id, text: `⭐ ${best}` });
  else g.gameOver({ text: `🏆 ${winners.map(({ name }) => name).join(" · ")}` });
}

/** @type {import("roomhub").GameOptions} */
export const rules = {
  title: "Sketch",
  multiplayer: {
    min: 2,
    max: 10,
    settings: {
      rounds: { label: inBoth((text) => text.rounds), range: [1, 5], default: 2 },
      words: {
        label: inBoth((text) => text.words),
        options: LIST_NAMES,
        labels: Object.fromEntries(LIST_NAMES.map((list) => [list, inBoth((text) => text.lists[list])])),
      },
    },
    choices: { avatar: { label: inBoth((text) => text.avatar), options: ["🦊", "🐼", "🐸", "🐙", "🤖", "👽"] } },
  },

  onHost: () => lastSeen.clear(),
  setup(g) {
    // A page runs this too, and finds the match begun.
    if (g.shared.step) return;
    g.shared.set({ round: 1, drawn: [], scores: {} });
    g.secrets.set({ used: [] });
    nextTurn(g);
  },
  onLeave(g, { id }) {
    lastSeen.delete(id);
    g.shared.set({ scores: { [id]: null }, gained: { [id]: null } });
    g.secrets.set({ [id]: null });
  },
  onLobbyAction: (g, from, name, data) => name === "say" && say(g, from, data),
  onAction(g, from, name, data) {
    if (name === "say") return say(g, from, data);
    if (from !== g.shared.drawer || name !== g.shared.step) return false;
    if (name === "pick") return [0, 1, 2].includes(data) && pick(g, data);
    const strokes = name === "draw" && keepsPace(g, from, "draw") && edited(g.shared.strokes, data);
    return strokes ? g.shared.set({ strokes }) : false;
  },
  host(g) {
    for (const { id, away } of g.players) if (!away || !lastSeen.has(id)) lastSeen.set(id, g.now);
    const { step, drawer, until } = g.shared;
    const here = present(g);
    const hasDrawer = here.some(({ id }) => id === drawer);
    const timeUp = g.now > until;
    if (g.players.length < 2) finish(g);
    else if (step === "draw") {
      if (timeUp || !hasDrawer || here.every(({ id }) => knowsWord(g, id))) reveal(g);
      else g.shared.set({ blanks: blanks(g.secrets.word, Math.floor(3 * (1 - timeLeft(g)))) });
    } else if (step === "pick" && hasDrawer) {
      if (timeUp) pick(g, 0);
    } else if ((timeUp || step === "pick") && here.length > 1) nextTurn(g);
  },
};
