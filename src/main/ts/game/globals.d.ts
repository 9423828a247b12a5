/** The globals that room.js and game.js give a page. */
declare var tickcli: import("../room/api.ts").Tickcli;
declare var Game: import("./api.ts").GameFunction;

/** Set by the build: true in game.js and the scripts beside it, false in the npm package, whose user has a bundler. */
declare const PLAIN_SCRIPT: boolean;
