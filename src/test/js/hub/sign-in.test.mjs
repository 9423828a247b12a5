import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { after, before, describe, test } from "node:test";
import { fakeStorage, gameOn, loadInRealm, record, spyingSocket, until } from "../support/clients.mjs";
import { startCluster } from "../support/hub.mjs";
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
    const [unsigned] = /.*\./.exec(jwt({ sub: "ann" }, "", "none"));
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
});
