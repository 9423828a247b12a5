import assert from "node:assert/strict";
import { test } from "node:test";
import { button, moveHost, sees, startMatch, useStage } from "../support/lobby.mjs";

const stage = useStage();

test("three give clues through a host move and catch the impostor, who then guesses the word", async () => {
  const host = await stage.example("impostor", { screen: "phone" });
  const pages = [
    host,
    await stage.visit(host.url(), { screen: "phone" }),
    await stage.visit(host.url(), { screen: "phone" }),
  ];
  await sees(host, "Everyone here? Press Start.");
  assert.equal(await host.getByText("Other rooms").count(), 0);
  await startMatch(host, pages);
  const people = [];
  for (const page of pages) {
    const role = await page.getByText(/^The word is|^You are the impostor/).textContent();
    const known = await page.evaluate(() => ({ ...tickcli.room.me, keys: Object.keys(tickcli.room.secrets) }));
    if (page !== host) assert.deepEqual(known.keys, [known.id]);
    people.push({ ...known, page, word: /word is (.*)/.exec(role)?.[1] });
  }
  const [impostor, ...honest] = people.toSorted((a, b) => !!a.word - !!b.word);
  assert.deepEqual([impostor.word, honest[0].word], [undefined, honest[1].word]);

  for (const [turn, id] of (await host.evaluate(() => tickcli.room.shared.order)).entries()) {
    const { page } = people.find((person) => person.id === id);
    await page.getByLabel("Your clue").fill(`<b>clue ${turn}`);
    if (turn === 1) await moveHost(host, pages[1]);
    await button(page, "Send").tap();
    await sees(host, `<b>clue ${turn}`);
  }
  for (const { page } of honest) await page.getByRole("button", { name: impostor.name }).tap();
  await impostor.page.getByRole("button", { name: honest[0].name }).tap();
  await button(impostor.page, honest[0].word).tap();
  await sees(host, `${impostor.name} was the impostor and guessed it. The word was ${honest[0].word}.`);
});
