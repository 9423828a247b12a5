/** The globals that room.js and game.js give a page. */
declare var tickcli: import("../room/api.ts").Tickcli;
declare var Game: import("./api.ts").GameFunction;
