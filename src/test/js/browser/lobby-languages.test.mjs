import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertFits,
  button,
  codeOf,
  holdingBack,
  PATIENT,
  sees,
  startMatch,
  useStage,
} from "../support/lobby.mjs";
import { BARE_PAGE, inRoom, startHubWithBarePage } from "../support/play.mjs";

const stage = useStage(() => startHubWithBarePage({ "french.html": BARE_PAGE.replace(">", '><html lang="fr-CA">') }));
const NARROW = { viewport: { width: 320, height: 568 } };
const bare = (file = "") => `${stage.hub().url}/games/bare/${file}`;
const cardLang = (page) => page.getByRole("dialog").getAttribute("lang");

/** An init script: `shown` has every text that the UI has ever had. */
const WATCHED = `window.shown = new Set();
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    const note = () => root.querySelectorAll("p,button,h2").forEach((one) => shown.add(one.textContent));
    new MutationObserver(note).observe(root, { subtree: true, childList: true, characterData: true });
    return root;
  };`;

test("the option comes before the page's language, and that before the browser's", async () => {
  const browser = { locale: "ko-KR" };
  const french = (game) => stage.visit(bare("french.html"), { game: stage.fixture(game), ...browser });
  for (const [page, lang, start] of [
    [await french({ lang: "pt-BR" }), "pt", "Começar partida"],
    [await french(), "fr", "Lancer la partie"],
    [await stage.blank({}, browser), "ko", "게임 시작"],
    [await stage.blank({}, { locale: "sv-SE" }), "en", "Start game"],
  ]) {
    await button(page, start).waitFor();
    assert.deepEqual([await page.evaluate(() => g.lang), await cardLang(page)], [lang, lang]);
  }
});

test("an example's card follows the browser, while its own words stay marked as English", async () => {
  const page = await stage.example("tag", { locale: "es-MX" });
  await button(page, "Copiar invitación").waitFor();
  assert.deepEqual(await page.evaluate(() => [document.documentElement.lang, document.body.lang]), ["es", "en"]);
  await assertAccessible(page);
});

test("a Russian page shows no Latin word: card, names, code errors, menu, question, result and refusals", async () => {
  const game = { title: "Игра", lang: "ru", multiplayer: { max: 2, teams: 2 } };
  const leader = await stage.blank(game, { ...NARROW, initScript: PATIENT + WATCHED });
  const code = await codeOf(leader);
  const guest = await stage.blank(game, { code, initScript: PATIENT + WATCHED });
  await sees(leader, "Игроки 2 / 2");
  await assertFits(leader);
  await assertAccessible(leader);
  const third = await stage.blank(game, { code, initScript: PATIENT + WATCHED });
  await sees(third, "Комната заполнена или сейчас не принимает игроков.");
  await button(third, "Войти по коду").click();
  await third.getByRole("textbox").fill("K7QXЖ2");
  await third.keyboard.press("Enter");
  await third.getByText("В коде комнаты не бывает «Ж»").waitFor();

  await startMatch(leader, [guest], "Начать игру");
  await leader.evaluate(() => void g.ask());
  await leader.getByRole("region", { name: "Вопрос" }).getByLabel("Ваш ответ").waitFor();
  await button(leader, "Меню").click();
  await button(leader, "Выключить звук").waitFor();
  await leader.evaluate(() => g.gameOver({ team: 1 }));
  await sees(guest, "Побеждает Команда 2!");
  await leader.evaluate(() => g.room.kick(g.room.players[1].id));
  await sees(guest, "Лидер удалил вас из этой комнаты.");
  for (const page of [leader, guest, third]) {
    const latin = (await page.evaluate(() => [...shown])).filter((text) => /[a-z]/.test(text));
    assert.deepEqual(latin, []);
  }
});

test("a language that is late leaves the card wordless, then English, and still takes over", async () => {
  const initScript = holdingBack("/roomhub-de/") + WATCHED;
  const page = await stage.open(bare(), { game: stage.fixture({ lang: "de" }), initScript });
  await button(page, "Start game").waitFor();
  assert.equal(await page.evaluate(() => [...shown][0]), "…");
  assert.equal(await cardLang(page), "en");
  await page.evaluate(() => release());
  await button(page, "Spiel starten").waitFor();
  await button(page, "Mit Code beitreten").waitFor();
  assert.equal(await cardLang(page), "de");
});

test("text replaces phrases in any language, the hub's too, and can bring a language of its own", async () => {
  const german = await stage.blank({ lang: "de", text: { start: "Los!", qr: "Bild" } });
  for (const label of ["Los!", "Bild", "Link kopieren"]) await button(german, label).waitFor();

  const statusMissing = {
    one: "Brakuje {n} gracza.",
    few: "Brakuje {n} graczy (kilku).",
    other: "Brakuje {n} graczy.",
  };
  const text = { statusMissing, left: "Do widzenia!" };
  const polish = await stage.blank({ slot: "pl", lang: "pl", text, multiplayer: { min: 4 } });
  await sees(polish, "Brakuje 3 graczy (kilku).");
  assert.deepEqual([await polish.evaluate(() => g.lang), await cardLang(polish)], ["pl", "pl"]);
  await polish.evaluate(() => g.room.leave());
  await sees(polish, "Do widzenia!");
});

test("an unknown key of text is named, with the nearest one", async () => {
  const page = await stage.open(bare(), { game: stage.fixture({ text: { strat: "Go!" } }) });
  await inRoom(page);
  assert.match(await page.getByRole("alert").textContent(), /Game text.*"strat".*"start"/);
  assert.match(page.errors.splice(0).join(), /strat/);
});
