// Under `dev` the hub puts this ahead of every script of the game, so that room.js and game.js carry none of it.
import type { Tickcli } from "../../room/api.ts";
import type { SeatFrame } from "../contract.ts";
import { watchStatus } from "../status.ts";
import { fakeTouchScreen, fakeVisibility, guardFocus, separateStorage } from "./device.ts";
import { reportFaults } from "./faults.ts";
import { guardState } from "./guard.ts";
import { logHappenings } from "./happenings.ts";
import { shapedSockets } from "./socket.ts";

const hub = new URL("..", (document.currentScript as HTMLScriptElement).src);
const seat = (frameElement as SeatFrame | null)?.seat;

/** Calls back as room.js defines its global. The page then plays on this hub, whichever one the game names. */
function whenClientExists(use: (client: Tickcli) => void): void {
  Object.defineProperty(window, "tickcli", {
    configurable: true,
    set(client: Tickcli) {
      Object.defineProperty(window, "tickcli", { value: client, writable: true, enumerable: true });
      const { configure } = client;
      client.configure = (options) => configure({ ...options, hub: hub.href });
      client.configure({});
      use(client);
    },
  });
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
if (seat) {
  reportFaults(seat);
  separateStorage(seat);
  fakeTouchScreen(seat);
  guardFocus(seat);
  const refreshVisibility = fakeVisibility(seat);
  const sockets = shapedSockets(seat, () => {
    // While the author is in the editor no frames are drawn, which must not cost the host its duty.
    if (parent.document.hidden && !seat.hidden) tickcli.room?.loop.beat();
  });
  seat.attach({
    refresh() {
      refreshVisibility();
      sockets.refresh();
    },
  });
  whenClientExists((client) => {
    client.configure({ WebSocket: sockets.WebSocket });
    client.on("room", (room) => {
      logHappenings(room, seat);
      seat.entered(room);
    });
  });
} else {
  whenClientExists(() => {});
  followPlayground();
}
