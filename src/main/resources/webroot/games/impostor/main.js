// Everyone but the impostor is told one of the words on the table. Each gives a clue in turn, then all vote.
const TOPICS = {
  Breakfast: "Toast Egg Coffee Cereal Pancake Banana Yogurt Bacon Honey",
  Animals: "Penguin Camel Shark Owl Rabbit Snake Elephant Bee Wolf",
  Places: "Beach Library Airport Hospital Circus Farm Prison Cinema School",
  Jobs: "Pilot Chef Dentist Farmer Spy Teacher Clown Judge Plumber",
  Sports: "Tennis Boxing Golf Skiing Surfing Chess Rowing Archery Hockey",
  "At home": "Sofa Mirror Fridge Pillow Ladder Candle Shower Clock Broom",
  "Fairy tales": "Dragon Witch Castle Giant Mermaid Frog Crown Troll Wand",
  Travel: "Bicycle Train Rocket Canoe Taxi Balloon Horse Ferry Tractor",
};
const SECONDS = { clue: 30, vote: 45, escape: 5, guess: 20 };
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const wordsOf = (g) => TOPICS[g.shared.topic].split(" ");
const speaker = ({ shared }) => shared.step === "clue" && shared.order.find((id) => !(id in shared.clues));
const begin = (g, step) => g.shared.set({ step, until: g.now + SECONDS[step] });
const part = (g, id) => g.el.querySelector(`#${id}`);
let [shown, askedUntil] = ["", 0];

function finish(g, how) {
  const { word, name } = g.secrets.answer;
  g.gameOver({ text: `${name} was the impostor and ${how}. The word was ${word}.` });
}

function giveClue(g, id, clue) {
  g.shared.set({ clues: { [id]: clue.trim().slice(0, 20) || "…" } });
  begin(g, speaker(g) ? "clue" : "vote");
}

function countVotes(g) {
  const { votes = {}, answer } = g.secrets;
  const against = (id) => Object.values(votes).filter((vote) => vote === id).length;
  const escaped = g.shared.order.some((other) => other !== answer.id && against(other) >= against(answer.id));
  // From here on, everyone may know these two secrets.
  g.shared.set({ votes, impostor: answer.id });
  begin(g, escaped ? "escape" : "guess");
}

async function askClue(g) {
  askedUntil = g.shared.until;
  const clue = await g.ask({ label: `Your clue (${g.me.secret.word ?? "bluff!"})`, max: 20, until: askedUntil });
  if (clue !== null) g.act("clue", clue);
}

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const button = (text, onclick, enabled) => Object.assign(element("button", text), { onclick, disabled: !enabled });

function render(g) {
  const { topic, step, order, clues, voted, votes, impostor } = g.shared;
  const [me, word] = [g.me.id, g.me.secret?.word];
  const name = (id) => (id === me ? "You" : (g.player(id)?.name ?? "Gone"));
  const canVote = step === "vote" && order.includes(me) && !voted[me];
  const canGuess = step === "guess" && impostor === me;
  part(g, "role").textContent = word
    ? `The word is ${word}`
    : g.me.secret
      ? "You are the impostor"
      : "You are watching";
  part(g, "role").className = word ? "" : "impostor";
  part(g, "topic").textContent = topic;
  part(g, "prompt").textContent = {
    clue: speaker(g) === me ? "Give a clue, but not too good a one." : `${name(speaker(g))} is thinking of a clue.`,
    vote: canVote ? "Who is the impostor? Talk, then vote." : "Waiting for the votes.",
    escape: `${name(impostor)} fooled the table!`,
    guess: canGuess ? "Caught! Pick the word to win anyway." : `Caught! ${name(impostor)} gets one guess.`,
  }[step];
  part(g, "words").replaceChildren(...wordsOf(g).map((one) => button(one, () => g.act("guess", one), canGuess)));
  const rows = order.map((id) => {
    const myTurn = id === me && speaker(g) === me;
    const row = button(name(id), () => (myTurn ? askClue(g) : g.act("vote", id)), myTurn || (canVote && id !== me));
    row.style.borderLeftColor = g.player(id)?.color ?? "gray";
    row.append(element("b", clues[id] ?? ""), step === "vote" && voted[id] ? "✓" : "");
    const voters = order.filter((voter) => votes?.[voter] === id).map(name);
    if (voters.length) row.append(element("small", `${voters.length} against: ${voters.join(", ")}`));
    return row;
  });
  part(g, "people").replaceChildren(...rows);
}

Game({
  title: "Impostor",
  canvas: false,
  // A game of talking is for people who know each other, so the lobby offers no strangers' rooms.
  multiplayer: { min: 3, max: 10, roomList: false },

  setup(g) {
    [shown, askedUntil] = ["", 0];
    const present = g.players.filter((player) => !player.away);
    const order = present.map(({ id }) => id);
    order.push(...order.splice(0, Math.floor(Math.random() * order.length)));
    const topic = pick(Object.keys(TOPICS));
    const [word, { id, name }] = [pick(TOPICS[topic].split(" ")), pick(present)];
    for (const one of order) g.secrets.set({ [one]: one === id ? { impostor: true } : { word } });
    g.secrets.set({ answer: { word, id, name } });
    g.shared.set({ topic, order, clues: {}, voted: {} });
    begin(g, "clue");
  },
  update(g) {
    if (speaker(g) === g.me.id && askedUntil !== g.shared.until) askClue(g);
  },
  onAction(g, from, name, data) {
    const { step, order, voted, impostor } = g.shared;
    if (name !== step || step === "escape") return false;
    if (name === "clue") return from === speaker(g) && giveClue(g, from, String(data));
    if (name === "guess") return from === impostor && finish(g, data === g.secrets.answer.word ? "guessed it" : "lost");
    if (voted[from] || data === from || !order.includes(from) || !order.includes(data)) return false;
    g.secrets.set({ votes: { [from]: data } });
    g.shared.set({ voted: { [from]: true } });
  },
  host(g) {
    const { step, order, voted, until } = g.shared;
    const timeUp = g.now > until;
    if (!g.player(g.secrets.answer.id)) finish(g, "ran off");
    else if (step === "escape" && timeUp) finish(g, "got away");
    else if (step === "clue" && (timeUp || !g.player(speaker(g)))) giveClue(g, speaker(g), "");
    else if (step === "vote" && (timeUp || order.every((id) => voted[id] || !g.player(id)))) countVotes(g);
    else if (step === "guess" && timeUp) finish(g, "lost");
  },
  frame(g) {
    // The referee runs `setup` too, and has no page to fill.
    if (!shown) g.el.innerHTML = document.getElementById("screen")?.innerHTML ?? "";
    part(g, "time").value = (g.shared.until - g.now) / SECONDS[g.shared.step];
    // Others' votes must not replace the buttons under a finger that is about to vote.
    const { voted, ...rest } = g.shared;
    const state = JSON.stringify([rest, voted[g.me.id] && voted]);
    if (state !== shown) render(g);
    shown = state;
  },
});
