import assert from "node:assert/strict";
import { test } from "node:test";
import { button, sees, startMatch, useStage } from "../support/lobby.mjs";
import { until } from "../support/play.mjs";
import { assertRefereed, killReferee } from "../support/refereed.mjs";

const stage = useStage();

/** `heard` is all that the hub has sent the page, as text. */
const PHONE = {
  screen: "phone",
  initScript: `window.heard = "";
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => (heard += data.byteLength ? new TextDecoder().decode(data) : data));
      }
    };`,
};

test("three give clues through the loss of the referee's process and catch the impostor, who guesses the word; then one gets away", async () => {
  const leader = await stage.example("impostor", PHONE);
  const pages = [leader, await stage.visit(leader.url(), PHONE), await stage.visit(leader.url(), PHONE)];
  await sees(leader, "Everyone here? Press Start.");
  assert.equal(await leader.getByText("Other rooms").count(), 0);
  await startMatch(leader, pages);
  const people = [];
  for (const page of pages) {
    const role = await page.getByText(/^The word is|^You are the impostor/).textContent();
    const known = await page.evaluate(() => ({ ...tickcli.room.me, keys: Object.keys(tickcli.room.secrets) }));
    assert.deepEqual(known.keys, [known.id]);
    people.push({ ...known, page, word: /word is (.*)/.exec(role)?.[1] });
  }
  const [impostor, ...honest] = people.toSorted((a, b) => !!a.word - !!b.word);
  assert.deepEqual([impostor.word, honest[0].word], [undefined, honest[1].word]);

  for (const [turn, id] of (await leader.evaluate(() => tickcli.room.shared.order)).entries()) {
    const { page } = people.find((person) => person.id === id);
    await page.getByLabel("Your clue").fill(`<b>clue ${turn}`);
    if (turn === 1) await killReferee(stage.hub(), "impostor");
    await button(page, "Send").tap();
    await sees(leader, `<b>clue ${turn}`);
  }
  for (const { page } of honest) await page.getByRole("button", { name: impostor.name }).tap();
  for (const page of pages) await until(page, () => Object.keys(tickcli.room.shared.voted).length === 2);
  for (const { page, word } of people) {
    // "answer" is also a type of message.
    const secretKeys = await page.evaluate(() => heard.match(/word|votes|(?<!"t":")answer/g) ?? []);
    assert.deepEqual(new Set(secretKeys), new Set(word ? ["word"] : []));
  }
  await impostor.page.getByRole("button", { name: honest[0].name }).tap();
  await sees(impostor.page, "Caught! Pick the word to win anyway.");
  assert.doesNotMatch(await impostor.page.evaluate(() => heard), /word/);
  await sees(honest[1].page, `1 against: ${impostor.name}`);
  await impostor.page.getByText("2 against:").waitFor();
  await button(impostor.page, honest[0].word).tap();
  await sees(leader, `${impostor.name} was the impostor and guessed it. The word was ${honest[0].word}.`);

  // In the next round each votes for their neighbour, and the tie shows before the impostor gets away.
  await startMatch(leader, pages, "Play again");
  const order = await leader.evaluate(() => tickcli.room.shared.order);
  const act = (id, ...action) =>
    people.find((person) => person.id === id).page.evaluate((action) => tickcli.room.act(...action), action);
  for (const id of order) await act(id, "clue", "hm");
  for (const [turn, id] of order.entries()) await act(id, "vote", order[(turn + 1) % 3]);
  await sees(leader, "1 against: You");
  await leader.getByText("was the impostor and got away").waitFor();
  await assertRefereed(stage.hub(), ...pages);
});
