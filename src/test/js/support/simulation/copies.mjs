// All pages come to show the same room, with one host, and only the host ever shows another player's secret.
import assert from "node:assert/strict";

export const VIEW = 500;
/** Neighbours are in view of each other, the ends are not, and nothing is so far from anyone that it ends. */
const PLACES = [-400, 0, 400];

/** Each page has a realm of its own, whose objects would never be strictly equal to another's. */
const plain = (value) => JSON.parse(JSON.stringify(value ?? null));

/** What a page that does not host shows of others' secrets and of the host's notes. */
function hiddenKeysIn({ isHost, secrets, notes, me }) {
  return isHost ? [] : [...Object.keys(secrets).filter((id) => id !== me.id), ...Object.keys(notes)];
}

/** What `room` shows of all that a page at `x` has to show. */
function copyOf(room, x) {
  const { code, match, phase, result, hostId, leaderId, shared, saved, spec } = room;
  const things = room.things
    .filter((thing) => !spec.view || Math.abs(thing.x - x) < spec.view)
    .map(({ id, owner, x, worth }) => [id, { owner, x, worth }]);
  const players = room.players.map(({ id, name, away, x, mood }) => ({ id, name, away, x, mood }));
  return plain({
    code,
    match,
    phase,
    result,
    hostId,
    leaderId,
    shared,
    saved,
    players,
    things: Object.fromEntries(things),
  });
}

export function copies({ history, spec, pages }) {
  const written = new Map();

  function move(page, dice) {
    const fields = { x: dice.oneIn(4) ? dice.pick(PLACES) : page.room.me.x, mood: dice.below(1000) };
    page.room.me.set(fields);
    written.set(page, { fields, match: page.room.match });
    history.note(`${page.name} sets ${JSON.stringify(fields)}`);
  }

  function writeShared({ room, name }, dice) {
    const value = dice.pick([null, dice.below(1e6) / 1000, [1, dice.below(9)], { [dice.pick("xyz")]: dice.below(9) }]);
    const board = { [dice.pick("abcd")]: value };
    room.shared.set({ board });
    history.note(`${name} shares ${JSON.stringify(board)}`);
  }

  function deal({ room, name }, dice) {
    const secrets = { [dice.pick(room.players).id]: dice.below(1000), deck: dice.below(1000) };
    room.secrets.set(secrets);
    room.notes.set({ dealt: secrets.deck });
    history.note(`${name} deals ${JSON.stringify(secrets)}`);
    history.count("secrets dealt");
  }

  /** A new host gets the secrets just ahead of the news that it hosts, and a drop may take that news with it. */
  function watchSecrets({ room, name }) {
    let seen = hiddenKeysIn(room);
    room.on("frame", () => seen.push(...hiddenKeysIn(room)));
    room.on("change", () => {
      if (room.online && !room.isHost) {
        assert.deepEqual([...seen, ...hiddenKeysIn(room)], [], `${name} does not host, and saw what only a host may`);
      }
      seen = [];
    });
  }

  function checkView({ room, name }) {
    const isNear = ({ x }) => Math.abs(x - room.me.x) < spec.view;
    for (const player of room.players) assert.equal(player.near, isNear(player), `${player.id} near ${name}`);
    for (const thing of room.things) assert.ok(isNear(thing) || thing.owner === room.me.id, `${name} sees ${thing.id}`);
  }

  return {
    steps: [
      { weight: 25, run: move },
      { weight: 12, by: "isHost", run: writeShared },
      { weight: 8, by: "isHost", run: deal },
    ],
    watch: watchSecrets,
    audit(witness) {
      const hosts = pages().filter(({ room }) => room.isHost);
      assert.deepEqual(
        hosts.map(({ room }) => room.me.id),
        [witness.room.hostId],
      );
      for (const page of pages()) {
        const { room } = page;
        const { id, x, mood, secret } = room.me;
        const shown = (source) => ({ [page.name]: copyOf(source, x) });
        assert.deepEqual(shown(room), shown(witness.room));
        assert.equal(secret, hosts[0].room.secrets[id], `the secret of ${page.name}`);
        assert.deepEqual(hiddenKeysIn(room), []);
        if (written.get(page)?.match === room.match) assert.deepEqual({ x, mood }, written.get(page).fields);
        if (spec.view) checkView(page);
      }
    },
  };
}
