// The operator's commands, on what real players have left in each database.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { program, QUICK_START, startHub, tempFolder } from "../../../../tools/harness/hub.mjs";
import { startPostgres } from "../../../../tools/harness/postgres.mjs";
import { BANK_FILES, guest, inAction, plain } from "../support/bank.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const ISSUERS = ["https://first.example", "https://second.example"];
const SECRET = "a guest's secret+100%";
const LINK = `https://games.example/bank/?hard=1#me=${encodeURIComponent(SECRET)}`;

/** Runs the command line under a locale that has only ASCII. */
const roomhub = (env, ...args) =>
  new Promise((done) => {
    const options = { env: { PATH: process.env.PATH, LC_ALL: "C", ...env } };
    execFile("java", [...QUICK_START, ...program(), ...args], options, (error, out, problem) =>
      done({ code: error?.code ?? 0, out, problem }),
    );
  });

const DATABASES = {
  SQLite: async () => ({ ROOMHUB_DB: `jdbc:sqlite:${join(tempFolder(), "hub.db")}` }),
  PostgreSQL: async () => ({ ROOMHUB_DB: (await startPostgres()).url() }),
};

for (const [name, database] of Object.entries(DATABASES)) {
  test(`people are exported, erased and taken off a board on ${name}`, async (t) => {
    const env = { ...(await database()), ROOMHUB_AUTH_ISSUER: `${ISSUERS}` };
    const hub = await startHub({ env, args: ["--games", gamesFolder(BANK_FILES), "--auth-key", keyFile()] });
    t.after(() => hub.kill());
    const door = () => ({ hub: hub.url });
    const run = async (...args) => {
      const { code, out, problem } = await roomhub(env, ...args);
      assert.deepEqual([code, problem], [0, ""]);
      return out;
    };

    const room = await guest(t, door, undefined, SECRET).play();
    await room.rename("Zoë 😀");
    await inAction(room, (g, id) => {
      g.setProfile(id, { coins: 2, note: "\u001b[2J\u009b\u202e é" });
      g.score("best", id, 2.5);
      g.save({ level: 3 });
    });
    for (const [index, iss] of ISSUERS.entries()) {
      const token = jwt({ sub: "42", iss, name: `User ${index}` });
      await inAction(await guest(t, () => ({ ...door(), token })).play(), (g, id) => void g.score("best", id, 1000));
    }
    await becomes(() => room.hasSave(), true);

    const exported = await run("export", "--guest", LINK);
    assert.doesNotMatch(exported.replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u);
    const { id, saves, profiles, boardRows } = JSON.parse(exported);
    assert.deepEqual(
      [saves.map(({ data }) => data), profiles, boardRows.map((row) => [row.board, row.name, row.value])],
      [[{ level: 3 }], [{ namespace: "bank", data: plain(room.profile(room.me.id)) }], [["best", "Zoë 😀", 2.5]]],
    );

    const [head, first, second, third] = (await run("board", "bank", "best")).split("\n").map((row) => row.split("\t"));
    assert.deepEqual(head, ["RANK", "ID", "VALUE", "NAME"]);
    assert.deepEqual(
      [first.slice(2), third],
      [
        ["1000", "User 0"],
        ["3", id, "2.5", "Zoë 😀"],
      ],
    );

    const ofSecondIssuer = await run("erase", "--user", "42", "--issuer", ISSUERS[1]);
    assert.equal(ofSecondIssuer, `Erased 0 saves, 0 profiles and 1 board row of ${second[1]}\n`);
    await run("remove-row", "bank", "best", "--id", first[1]);
    assert.equal(await run("erase", "--guest", SECRET), `Erased 1 save, 1 profile and 1 board row of ${id}\n`);
    await becomes(() => plain(room.profile(room.me.id)), {});
    assert.deepEqual(plain(await room.act("buy")), { ok: false });

    await hub.kill();
    const [gone, empty, boards] = await Promise.all([
      roomhub(env, "export", "--id", id),
      roomhub(env, "board", "bank", "best"),
      run("boards"),
    ]);
    assert.deepEqual([gone.code, gone.out, empty.code, boards], [1, "", 1, "NAMESPACE\tBOARD\nbank\tbest\n"]);
    assert.match(gone.problem, /^roomhub: Nothing is stored about that person/);
    assert.match(empty.problem, /no rows in this period/);
  });
}

test("a database that is not there is not made", async () => {
  const folder = tempFolder();
  const { code, problem } = await roomhub({}, "erase", "--user", "42", "--data", join(folder, "misspelt"));
  assert.deepEqual([code, readdirSync(folder)], [1, []]);
  assert.match(problem, /There is no database at .*misspelt.roomhub\.db/);
});
