// Crowds that ask for a quick match, and the rooms that they end up in.
import { becomes } from "../../../../tools/harness/clients.mjs";

export const MAPS = { map: { options: ["ice", "lava", "moon"] }, rounds: { range: [1, 9], default: 3 } };

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** The pages, by the room that they are in. */
export const byRoom = (pages) => [...new Set(pages.map(codeOf))].map((code) => pages.filter((p) => p.code === code));

const codeOf = (page) => page.code;

/** How many of the pages are in each room, the fullest first. */
export const sizesOf = (pages) =>
  byRoom(pages)
    .map((room) => room.length)
    .sort((a, b) => b - a);

/** That page leaves, and `stayer` hears of it. */
export async function leaves(page, stayer) {
  const { id } = page.me;
  page.leave();
  await becomes(() => stayer.players.some((player) => player.id === id), false);
}
