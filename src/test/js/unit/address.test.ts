import assert from "node:assert/strict";
import { test } from "node:test";
import { galleryLink } from "../../../main/ts/game/extras/gallery.ts";
import { publicLink } from "../../../main/ts/game/invites/address.ts";

function openAt(href: string, framed = false) {
  const window = {};
  Object.assign(globalThis, {
    location: new URL(href),
    document: { baseURI: href },
    window,
    parent: framed ? {} : window,
  });
}

test("a game's public link has its switches and nothing private, unless the author names it", () => {
  openAt("https://me:pw@a.example/g/;session=7?token=abc&cup&hard=1&f00ba7&user=ann&room=ABC234#secret");
  assert.equal(publicLink(null), "https://a.example/g/?cup&hard=1");
  assert.equal(publicLink("https://portal.example/play?id=7&room=OLD#top"), "https://portal.example/play?id=7#top");
  openAt("file:///home/me/game/index.html");
  assert.equal(publicLink(null), undefined);
});

test("only a page that its own hub serves, outside frames and the playground, links to the gallery", () => {
  openAt("https://a.example/hub/games/tag/?room=ABC234");
  for (const hub of [null, "https://a.example/hub", "/hub/", "../../game.js?v=2", "game.js"]) {
    assert.equal(galleryLink(hub), "https://a.example/hub/");
  }
  for (const hub of ["https://b.example/hub/", "https://a.example/hub/other/"])
    assert.equal(galleryLink(hub), undefined);
  for (const [href, framed] of [
    ["/games/tag/", true],
    ["/games/dev/", false],
    ["/tag/", false],
  ] as const) {
    openAt(`https://a.example${href}`, framed);
    assert.equal(galleryLink(null), undefined);
  }
});
