// The gallery's form, which takes a room's code to the game that the room runs.
import { namespaceOf } from "../common/namespace.ts";
import { webAddress, withRoom } from "../game/invites/address.ts";
import type { JoinError, RoomGame } from "../room/api.ts";

const form = document.querySelector("form") as HTMLFormElement;
const input = form.querySelector("input") as HTMLInputElement;
const answer = form.querySelector("p") as HTMLElement;
// A namespace that no game has, so that every room refuses the join and says what it runs.
const client = tickcli.create({ spec: { namespace: `gallery-${Math.random()}` } });

/** For a room that was made without a link: the game here whose folder or title fits its namespace. */
function cardOf({ namespace }: RoomGame): HTMLAnchorElement | undefined {
  return [...document.querySelectorAll<HTMLAnchorElement>(".game")].find((card) => {
    const folder = decodeURIComponent(card.pathname.split("/").at(-2) ?? "");
    return [folder, namespaceOf(card.querySelector("h2")?.textContent ?? "")].includes(namespace);
  });
}

/** The title and the link are the word of whoever made the room, so another site is offered, never entered. */
function lead(code: string, game: RoomGame): void {
  const page = webAddress(game.link) ?? webAddress(cardOf(game)?.href);
  answer.textContent = `That code is for ${game.title || game.namespace}.${page ? "" : " Open that game, and enter it there."}`;
  if (page?.origin === location.origin) location.assign(withRoom(page, code));
  else if (page) {
    const link = { href: withRoom(page, code), rel: "noreferrer", textContent: `Go to the game on ${page.host}` };
    answer.append(Object.assign(document.createElement("a"), link));
  }
}

form.onsubmit = async (event) => {
  event.preventDefault();
  let code = "";
  try {
    code = tickcli.parseCode(input.value);
    answer.textContent = "Looking for the room…";
    await client.join({ code, create: false });
  } catch (thrown) {
    const error = thrown as JoinError;
    if (error.game) lead(code, error.game);
    else answer.textContent = code && error.code === "bad-code" ? `No room has the code ${code}.` : error.message;
  }
};
