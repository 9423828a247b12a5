// A thing has at most one winner, and one for certain if all who asked stayed to hear. Once removed it stays away.
import assert from "node:assert/strict";

const idsIn = (room) => Array.from(room.things, ({ id }) => id);

export function things({ history, spec, pages }) {
  const all = new Map();
  /** For each page, the things that it must never show again. */
  const goneFor = new Map();
  const won = () => [...all.values()].filter(({ winner }) => winner);

  function spawn(page) {
    const { room } = page;
    const id = room.spawn("coin", { x: room.me.x, worth: 0 });
    all.set(id, { id, spawner: page, match: room.match, removals: [] });
    history.note(`${page.name} spawns ${id}`);
  }

  function change(page, dice) {
    const { room } = page;
    const own = dice.pick(room.things.filter(({ owner }) => owner === room.me.id));
    if (!own) return;
    room.change(own.id, { worth: own.worth + 1 });
    history.note(`${page.name} changes ${own.id}`);
  }

  function remove(page, id) {
    const thing = all.get(id);
    const removal = { heard: false };
    if (thing.removals.push(removal) === 2) history.count("contested removals");
    goneFor.get(page).add(id);
    history.ask(page, `removes ${id}`, page.room.remove(id), ({ ok }) => {
      removal.heard = page.stays() && page.room.match === thing.match;
      if (ok) {
        assert.ok(!thing.winner, `${thing.winner?.name} and ${page.name} both won ${id}`);
        thing.winner = page;
      }
      assert.ok(thing.winner || !thing.removals.every(({ heard }) => heard), `nobody won ${id}`);
    });
  }

  /** Several pages go for one thing at once. Those on slow links may still go for it in later steps. */
  function race(first, dice) {
    const id = dice.pick(idsIn(first.room).slice(0, 3));
    if (!id) return;
    for (const page of pages()) {
      if ((page === first || !dice.oneIn(3)) && idsIn(page.room).includes(id)) remove(page, id);
    }
  }

  return {
    steps: [
      { weight: 30, run: spawn },
      { weight: 6, run: change },
      { weight: 26, run: race },
    ],
    watch(page) {
      const gone = new Set();
      goneFor.set(page, gone);
      page.room.on("frame", () => {
        for (const id of idsIn(page.room)) assert.ok(!gone.has(id), `${id} has come back on ${page.name}`);
      });
    },
    audit({ room }) {
      const shown = new Set(idsIn(room));
      for (const { id } of won()) assert.ok(!shown.has(id), `${id} was won, and is still there`);
      for (const id of shown) assert.equal(all.get(id).match, room.match, `${id} has outlived its match`);
      // An owner sends again what a failover lost, but with a view it may have lost sight of it.
      if (spec.view) return;
      for (const { id, spawner, match, removals } of all.values()) {
        if (spawner.stays() && match === room.match && !removals.length) assert.ok(shown.has(id), `${id} is lost`);
      }
    },
  };
}
