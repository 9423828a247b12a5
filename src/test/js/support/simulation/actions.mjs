// Every action gets a verdict. An accepted one counts once and shows at its verdict; a refused one never counts.
import assert from "node:assert/strict";

const countOf = (room, { key }) => room.shared.counts?.[key] ?? 0;

export function actions({ history, endedMatches }) {
  const all = [];

  function act(page, name) {
    const { room } = page;
    const action = { key: `a${all.length}`, name, page, match: room.match };
    all.push(action);
    history.ask(page, `acts: ${name} ${action.key}`, room.act(name, action.key), (verdict) => {
      // A room that closes refuses what is pending, whatever became of it.
      if (!page.stays()) return;
      action.verdict = verdict;
      history.count(verdict.ok ? "accepted actions" : "refused actions");
      if (verdict.reason) assert.ok(endedMatches.has(action.match), `${action.key} was refused: ${verdict.reason}`);
      else assert.equal(verdict.ok, name === "count", `${action.key} has another verdict than the rules gave`);
      for (const own of all) if (own.page === page) checkCount(room, own);
    });
  }

  function checkCount(room, action) {
    const { key, name, match, verdict } = action;
    const mayCount = name === "count" && match === room.match && verdict?.ok !== false;
    const allowed = !mayCount ? [0] : verdict ? [1] : [0, 1];
    const count = countOf(room, action);
    assert.ok(allowed.includes(count), `${key} of match ${match} counts ${count} times in match ${room.match}`);
  }

  return {
    steps: [
      { weight: 40, run: (page) => act(page, "count") },
      { weight: 10, run: (page) => act(page, "refuse") },
    ],
    watch({ room }) {
      room.onAction = (_, name, key) => {
        // A refusal has to take this write back.
        room.shared.set({ counts: { [key]: countOf(room, { key }) + 1 } });
        return name === "count";
      };
    },
    audit(witness) {
      for (const action of all) checkCount(witness.room, action);
    },
  };
}
