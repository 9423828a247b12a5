// The npm package's "roomhub".
import type { GameFunction } from "../game/api.ts";
import { pageHub } from "./room.ts";
import "../game/index.ts";

export { tickcli } from "./room.ts";

export const Game: GameFunction = (options) => {
  // Playing offline instead would hide the mistake. A referee has no address, and needs none.
  if (!options?.hub && !pageHub && globalThis.location && location.protocol !== "file:") {
    throw new Error('No hub serves this page, so Game needs the option "hub", such as "http://127.0.0.1:8080".');
  }
  return globalThis.Game(options);
};
