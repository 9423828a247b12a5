// Under `dev` the hub puts this ahead of every script of the game, so that room.js and game.js carry none of it.
import type { G, GameOptions } from "../../game/api.ts";
import type { JoinOptions, Tickcli } from "../../room/api.ts";
import type { ScreenFrame, ScreenHandle } from "../contract.ts";
import { watchStatus } from "../status.ts";
import { logActivity } from "./activity.ts";
import { fakeTouchScreen, fakeVisibility, guardFocus, separateStorage } from "./device.ts";
import { reportErrors } from "./errors.ts";
import { guardState } from "./guard.ts";
import { MissingFiles } from "./missing-files.ts";
import { shapedSockets } from "./socket.ts";
import { noteLibrary } from "./sources.ts";

const hub = new URL("..", (document.currentScript as HTMLScriptElement).src);
const handle = (frameElement as ScreenFrame | null)?.handle;

/** Calls back as one of the SDK's scripts defines its global, which gets the value that is returned. */
function whenDefined<T>(name: string, adapt: (value: T) => T): void {
  Object.defineProperty(window, name, {
    configurable: true,
    set(value: T) {
      noteLibrary();
      Object.defineProperty(window, name, { value, writable: true, enumerable: true });
      Object.assign(window, { [name]: adapt(value) });
    },
  });
}

/** The page then plays on this hub, whichever one the game names. */
function whenClientExists(use: (client: Tickcli) => void): void {
  whenDefined<Tickcli>("tickcli", (client) => {
    const { configure } = client;
    client.configure = (options) => configure({ ...options, hub: hub.href });
    client.configure({});
    use(client);
    return client;
  });
}

/** Only a join that asks for a private room is sure of a new one in a drop-in game. */
function makeNewRoomWhenNeeded(client: Tickcli, screen: ScreenHandle): void {
  const { join } = client;
  client.join = async <S, P>(options: JoinOptions<P> = {}) => {
    if (!screen.needsNewRoom || options.code || options.private || options.alone) return join<S, P>(options);
    const room = await join<S, P>({ ...options, private: true });
    room.setPrivate(false);
    return room;
  };
}

/** A phone that came by the QR code goes along to each new room, and so loads each saved change. */
function followPlayground(): void {
  const address = new URL(location.href);
  if (!address.searchParams.has("follow")) return;
  let loaded: string | undefined;
  watchStatus(hub, (status) => {
    if (!status?.room) return;
    loaded ??= status.stamp;
    // A drop-in game's screens come back to the room that this page keeps open.
    const stale = window.tickcli?.room?.spec.dropIn && status.stamp !== loaded;
    if (!stale && status.room === address.searchParams.get("room")) return;
    address.searchParams.set("room", status.room);
    window.tickcli?.room?.leave();
    location.replace(address);
  });
}

guardState();
if (handle) {
  const files = new MissingFiles(handle);
  noteLibrary();
  reportErrors(handle, files);
  whenDefined<(options: GameOptions) => G>("Game", (Game) => (options) => {
    const g = Game(options);
    files.watchSounds(g);
    return g;
  });
  separateStorage(handle);
  fakeTouchScreen(handle);
  guardFocus(handle);
  const refreshVisibility = fakeVisibility(handle);
  const sockets = shapedSockets(handle, () => {
    // While the author is in the editor no frames are drawn, which must not cost the host its duty.
    if (parent.document.hidden && !handle.hidden) tickcli.room?.loop.beat();
  });
  handle.attach({
    refresh() {
      refreshVisibility();
      sockets.refresh();
    },
    fillWithBots: (players) => sockets.send(JSON.stringify({ t: "bots", players })),
    redial: sockets.cut,
  });
  whenClientExists((client) => {
    client.configure({ WebSocket: sockets.WebSocket });
    makeNewRoomWhenNeeded(client, handle);
    client.on("room", (room) => {
      logActivity(room, handle);
      handle.entered(room);
    });
  });
} else {
  whenClientExists(() => {});
  followPlayground();
}
