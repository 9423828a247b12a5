// The npm package's "roomhub/vite".
import type { Plugin } from "vite";
import { buildPlugin, previewPlugin } from "../vite/build.ts";
import { devPlugin } from "../vite/dev.ts";

export interface RoomhubOptions {
  /** The game's folder on a hub, and in `dist`. Default: the package's name. */
  name?: string;
  /** The referee's entry, from Vite's root. Default: src/referee.ts or src/referee.js, if there is one. */
  referee?: string;
  /** More options for the hub that the dev server starts, such as `["--idle-ms", "0"]`. */
  hubOptions?: readonly string[];
}

/** Runs a hub beside Vite's dev server, and builds the page and its referee into a folder for `--games`. */
export default function roomhub(options: RoomhubOptions = {}): Plugin[] {
  return [devPlugin(options), buildPlugin(options), previewPlugin()];
}
