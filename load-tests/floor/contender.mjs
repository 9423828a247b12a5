// The sockets alone as a contender: see ../parts/standard-run.mjs.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { target } from "../../tools/harness/hub.mjs";
import { startProgram } from "../parts/program.mjs";
import { LightSocket } from "../parts/socket.mjs";
import { forEachSeat, STEP_MS } from "../parts/tape.mjs";

const SOURCE = fileURLToPath(new URL("./Floor.java", import.meta.url));
const WRITE = Buffer.alloc(16);

export const start = () => startProgram("java", ["-cp", join(target, "roomhub.jar"), SOURCE]);

function lightPage(load, url) {
  const socket = new LightSocket(url, {
    opened: () =>
      load.every(STEP_MS, () => {
        socket.send(WRITE);
        load.counts.writes++;
      }),
    heard(bytes) {
      load.counts.bytes += bytes.length;
      load.counts.frames++;
    },
    closed: (reason) => load.fault(`a page was closed: ${reason}`),
  });
  load.sockets.add(socket);
}

export const lightRoom = (load, [url]) => forEachSeat(() => lightPage(load, url));
