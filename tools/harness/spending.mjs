// One person in two rooms, who keeps trying to spend each coin in both.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { becomes, startMatch, tickcli } from "./clients.mjs";
import { enter } from "./counting.mjs";

const SPEC = { namespace: "spending" };

function onAction(g, from, name) {
  if (name === "earn") return void g.earn(from, { coins: 1 });
  const { coins = 0, items = 0 } = g.profile(from);
  if (coins < 1) return false;
  g.setProfile(from, { coins: coins - 1, items: items + 1 });
  g.shared.set({ sold: (g.shared.sold ?? 0) + 1 });
}

export const SPENDING_FILES = { "spending/referee.js": `Game({ namespace: "spending", onAction: ${onAction} });` };

/** A WebSocket class through which any client is that guest. */
export const socketOf = (person, WebSocket) =>
  class extends WebSocket {
    send(data) {
      super.send(typeof data === "string" ? data.replace(/"person":"[^"]*"/, `"person":"${person}"`) : data);
    }
  };

function doorOf(person, door, client) {
  const { WebSocket, ...options } = door();
  return { ...options, WebSocket: socketOf(person, WebSocket), client };
}

/** Plays through the two `doors`. `finish` checks the database against the verdicts and the rooms, and resolves to the number of purchases. */
export async function doubleSpender(doors, everyMs = 500) {
  const person = randomUUID();
  const clients = doors.map(() => tickcli.create());
  const rooms = [];
  for (const [index, door] of doors.entries()) {
    rooms.push(await enter(() => doorOf(person, door, clients[index]), SPEC));
    await startMatch(rooms[index]);
  }
  const [earnings, purchases] = [[], []];
  const timer = setInterval(() => {
    earnings.push(rooms[earnings.length % rooms.length].act("earn"));
    purchases.push(...rooms.map((room) => room.act("buy")));
  }, everyMs).unref();
  const accepted = async (verdicts) => (await Promise.all(verdicts)).filter(({ ok }) => ok).length;

  return {
    async finish() {
      clearInterval(timer);
      const [earned, bought] = [await accepted(earnings), await accepted(purchases)];
      const sold = rooms.reduce((sum, room) => sum + (room.shared.sold ?? 0), 0);
      assert.deepEqual([earned, sold], [earnings.length, bought]);
      assert.ok(bought > 0 && bought <= earned, `${bought} bought with ${earned} coins`);
      await becomes(() => clients[0].profile().catch(String), { coins: earned - bought, items: bought });
      for (const room of rooms) room.leave();
      return bought;
    },
  };
}
