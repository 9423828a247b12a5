// Match numbers never go back, and Continue never loads a save that is older than one that was acknowledged.
import assert from "node:assert/strict";
import { continuedSave } from "../clients.mjs";

export function matches({ history, spec, pages, endedMatches }) {
  /** For each match, the starts that asked for it. The hub says yes to all, so only a lone one shows whose it is. */
  const starts = new Map();
  /** For each person, the number of their newest save that a host was told is on disk. */
  const acknowledged = new Map();
  const newestMatch = new Map();
  let saves = 0;

  const starterOf = (match) => (starts.get(match)?.length === 1 ? starts.get(match)[0] : undefined);

  function checkLoaded(saved, person, oldest) {
    assert.ok(saved?.number >= oldest, `${person.name} continued from ${saved?.number}, after save ${oldest}`);
    history.count("saves continued");
  }

  function start(page, resume) {
    const { room, person } = page;
    const match = room.match + 1;
    const oldest = acknowledged.get(person);
    endedMatches.add(room.match);
    starts.set(match, [...(starts.get(match) ?? []), person]);
    const verdict = room.start({ resume }).then(
      () => ({ ok: true }),
      (error) => ({ ok: false, reason: error.message }),
    );
    history.ask(page, `${resume ? "continues" : "starts"} match ${match}`, verdict, ({ ok }) => {
      if (ok && resume && oldest && starterOf(match) && room.match === match) checkLoaded(room.saved, person, oldest);
    });
  }

  function save({ room, ...page }) {
    const { match } = room;
    const number = ++saves;
    history.ask(page, `saves ${number} in match ${match}`, room.save({ number }), ({ ok }) => {
      const person = starterOf(match);
      if (!ok || !person) return;
      acknowledged.set(person, Math.max(number, acknowledged.get(person) ?? 0));
      history.count("acknowledged saves");
    });
  }

  function end(page) {
    endedMatches.add(page.room.match);
    page.room.gameOver({ text: "Time" });
    history.note(`${page.name} ends match ${page.room.match}`);
  }

  const lobbySteps = [
    { weight: 10, by: "isHost", run: save },
    { weight: 0.7, by: "isLeader", run: (page, dice) => start(page, !dice.oneIn(3)) },
  ];

  return {
    steps: [{ weight: 0.5, by: "isHost", run: end }, ...(spec.dropIn ? [] : lobbySteps)],
    watch({ room, person, name }) {
      const look = () => {
        const before = newestMatch.get(person) ?? 0;
        assert.ok(room.match >= before, `${name} went from match ${before} to ${room.match}`);
        newestMatch.set(person, room.match);
      };
      look();
      room.on("change", look);
      room.on("start", (match) => match > 1 && room.isHost && history.count("new matches"));
    },
    /** A round in a lobby room begins with Continue, so it loads what the last round's faults left on disk. */
    begin() {
      if (spec.dropIn) return;
      const starter = pages().find(({ room }) => room.isLeader) ?? pages().find(({ room }) => room.isHost);
      start(starter, acknowledged.has(starter.person));
    },
    /** Everyone who has a save, those who left too, continues it in a new room. */
    async finish() {
      for (const [person, oldest] of acknowledged) {
        const { room } = await person.browser.visit({ spec });
        checkLoaded(await continuedSave(room), person, oldest);
      }
    },
  };
}
