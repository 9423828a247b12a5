// The standard room on Colyseus, written as its manual suggests.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { onEllipse, THING_KEYS } from "../../tools/harness/standard-room.mjs";
import { SEATS, STEP_MS } from "../parts/tape.mjs";

const Player = schema({ x: t.float32(), y: t.float32(), angle: t.float32() }, "Player");
const Thing = schema({ x: t.float32(), y: t.float32() }, "Thing");
const State = schema({ players: t.map(Player), things: t.map(Thing) }, "State");

class StandardRoom extends Room {
  maxClients = SEATS;
  patchRate = STEP_MS;
  state = new State();

  onCreate() {
    this.onMessage("move", (client, { x, y, angle, things }) => {
      const player = this.state.players.get(client.sessionId);
      player.x = x;
      player.y = y;
      player.angle = angle;
      if (things) this.moveThings(things);
    });
    if (process.argv.includes("--refereed")) this.simulate();
  }

  simulate() {
    const things = THING_KEYS.map(() => new Thing());
    for (const [index, key] of THING_KEYS.entries()) this.state.things.set(key, things[index]);
    this.setSimulationInterval(() => {
      const seconds = this.clock.elapsedTime / 1000;
      things.forEach((thing, index) => {
        const { x, y } = onEllipse(seconds, index / 5);
        thing.x = x;
        thing.y = y;
      });
    }, 1000 / 60);
  }

  moveThings(things) {
    for (const key in things) {
      let thing = this.state.things.get(key);
      if (!thing) {
        thing = new Thing();
        this.state.things.set(key, thing);
      }
      thing.x = things[key].x;
      thing.y = things[key].y;
    }
  }

  onJoin(client) {
    this.state.players.set(client.sessionId, new Player());
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false });
const server = new Server({ transport, greet: false });
server.define("standard", StandardRoom);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
