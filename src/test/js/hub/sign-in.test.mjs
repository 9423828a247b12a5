import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { after, before, describe, test } from "node:test";
import { becomes, until } from "../../../../tools/harness/clients.mjs";
import { startCluster, startHub } from "../../../../tools/harness/hub.mjs";
import { fakeStorage, gameOn, loadInRealm, record, spyingSocket } from "../support/clients.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const pem = publicKey.export({ type: "spki", format: "pem" });
const token = (claims) => jwt(claims, privateKey);

let nodes;
before(async () => {
  nodes = await startCluster(2, { args: ["--auth-key", keyFile(pem)] });
});
after(() => nodes.stop());

describe("signed-in players", () => {
  test("have one id, name and save on every device and through either node", async (t) => {
    const game = gameOn(t, nodes[0]);
    const ann = token({ sub: "ann", name: "Ann" });
    const first = await game.client().join({ token: ann, name: "Typed" });
    const { id } = first.me;
    first.rename("Other");
    await first.start();
    await first.save({ level: 3 });
    assert.deepEqual([first.me.name, first.signedIn], ["Ann", true]);

    const guest = await game.join();
    assert.equal(guest.signedIn, false);
    const second = await game.join(guest, { token: ann, hub: nodes[1].url });
    assert.deepEqual([second.me.id, second.me.name, second.signedIn], [id, "Ann", true]);
    guest.leave();
    await until(() => second.isHost);
    await second.start({ resume: true });
    assert.deepEqual(second.saved, { level: 3 });
  });

  test("keep their identity when the hub picks their room", async (t) => {
    const game = gameOn(t, nodes[0], { dropIn: true });
    const guest = await game.join();
    const room = await game.join(null, { token: token({ sub: "bo", name: "Bo" }), hub: nodes[1].url });
    assert.deepEqual([room.code, room.me.name, room.signedIn], [guest.code, "Bo", true]);
  });

  test("do not get the seat of whoever used the tab before", async (t) => {
    const game = gameOn(t, nodes[0]);
    const storage = { localStorage: fakeStorage(), sessionStorage: fakeStorage() };
    const tab = (sub, code) => game.adopt(loadInRealm(storage)).join({ code, token: token({ sub }) });
    const first = await tab("ann");
    assert.notEqual((await tab("bo", first.code)).me.id, first.me.id);
  });

  test("resume with a token that has expired since they joined", async (t) => {
    const game = gameOn(t, nodes[0]);
    const Spy = spyingSocket();
    const exp = Math.ceil(Date.now() / 1000) + 6;
    const expiring = token({ sub: "cy", exp });
    const room = await game.join(null, { token: expiring, WebSocket: Spy });
    const resumes = record(room, "resume");
    await until(() => Date.now() > exp * 1000);
    Spy.sockets.at(-1).terminate();
    await until(() => resumes.length);
    await assert.rejects(game.join(room, { token: expiring }), { code: "denied", message: /expired/ });
  });

  test("are denied with a token that the key does not vouch for", async (t) => {
    const game = gameOn(t, nodes[0]);
    const other = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey;
    const [unsigned] = /.*\./.exec(jwt({ sub: "ann" }, "", { alg: "none" }));
    for (const wrong of [
      jwt({ sub: "ann" }, other),
      jwt({ sub: "ann" }, pem),
      unsigned,
      unsigned.slice(0, -1),
      token({ name: "Ann" }),
      token({ sub: "ann", exp: "never" }),
      token({ sub: "ann", nbf: 2 ** 33 }),
      "nonsense",
    ]) {
      await assert.rejects(game.join(null, { token: wrong }), { code: "denied" }, wrong);
    }
  });

  test("are denied with a token that was signed for another purpose", async (t) => {
    const game = gameOn(t, nodes[0]);
    for (const wrong of [
      jwt({ sub: "ann" }, privateKey, { typ: "logout+jwt" }),
      jwt({ sub: "ann" }, privateKey, { crit: ["once"], once: true }),
      token({ sub: "ann", events: {} }),
    ]) {
      await assert.rejects(game.join(null, { token: wrong }), { code: "denied" }, wrong);
    }
  });

  test("are denied with an audience that the hub was not told of, and the log names the option", async (t) => {
    const game = gameOn(t, nodes[0]);
    const foreign = token({ sub: "ann", aud: "another-project" });
    const tries = Array.from({ length: 5 }, () => game.join(null, { token: foreign }));
    await Promise.all(tries.map((join) => assert.rejects(join, { code: "denied", message: /aud/ })));

    await until(() => nodes[0].output().includes("--auth-audience"));
    assert.equal(nodes[0].output().match(/--auth-audience/g).length, 1);
    assert.doesNotMatch(nodes[0].output(), /another-project|eyJ/);
  });

  test("get a nickname in place of an e-mail address, in the room and in the list", async (t) => {
    const game = gameOn(t, nodes[0]);
    const room = await game.join(null, { token: token({ sub: "di", name: "Di <di.lee@example.com>" }) });
    assert.match(room.me.name, /^[A-Z][a-z]+ [A-Z][a-z]+$/);

    const guest = game.client({ hub: nodes[1].url });
    await becomes(async () => (await guest.rooms()).map((row) => row.host), [room.me.name]);
  });
});

test("a hub that is told its audience, issuers and name claim goes by them", async (t) => {
  const hub = await startHub({
    args: ["--auth-key", keyFile(pem), "--auth-audience", "hub,arcade", "--auth-name-claim", "nickname"],
    env: { ROOMHUB_AUTH_ISSUER: "https://site.example,https://partner.example" },
  });
  t.after(() => hub.kill());
  const game = gameOn(t, hub);
  const claims = { sub: "ann", aud: ["api", "arcade"], iss: "https://site.example", name: "Ann Lee", nickname: "Ace" };
  const joinWith = (changes) => game.join(null, { token: token({ ...claims, ...changes }) });

  const ann = await joinWith({});
  assert.equal(ann.me.name, "Ace");
  await ann.start();
  assert.deepEqual(await ann.save({ level: 3 }), { ok: true });
  assert.equal(await (await joinWith({ aud: "hub" })).hasSave(), true);
  assert.equal(await (await joinWith({ iss: "https://partner.example" })).hasSave(), false);

  for (const wrong of [{ aud: "api" }, { aud: undefined }, { iss: "https://stranger.example" }, { iss: undefined }]) {
    await assert.rejects(joinWith(wrong), { code: "denied", message: new RegExp(`its ${Object.keys(wrong)}`) });
  }
  await until(() => ["--auth-audience", "--auth-issuer"].every((option) => hub.output().includes(option)));
  assert.doesNotMatch(hub.output(), /stranger/);
});
