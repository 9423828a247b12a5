import { useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import type { Client } from "../room/api.ts";
import { type Source, snapshot } from "./snapshot.ts";

/**
 * Calls `changed` whenever something in the client's room may have. The clock, interpolation and a page's own
 * writes raise no event, so that includes each screen frame; a hidden tab gets the events alone.
 */
function watch(client: Client, changed: () => void): () => void {
  let unfollow: (() => void)[] = [];
  const follow = (room: Client["room"]) => {
    for (const stop of unfollow) stop();
    unfollow = room ? [room.on("change", changed), room.on("frame", changed)] : [];
  };
  const offRoom = client.on("room", follow);
  const onFrame = () => {
    frame = requestAnimationFrame(onFrame);
    changed();
  };
  let frame = requestAnimationFrame(onFrame);
  follow(client.room);
  return () => {
    cancelAnimationFrame(frame);
    offRoom();
    follow(null);
  };
}

const onServer = () => undefined;

/** What `select` picks from what `current` gives, if anything. An equal selection keeps its identity. */
export function useSelected<S extends Source, T>(
  client: Client,
  current: () => S | null,
  select: (source: S) => T,
): T | undefined {
  const shown = useRef<T>(undefined);
  const store = useMemo(() => {
    const news = {
      count: 0,
      subscribe: (notify: () => void) =>
        watch(client, () => {
          news.count++;
          notify();
        }),
    };
    return news;
  }, [client]);
  // React wants the same value until it is told of news, and the clock would never give it twice.
  const read = useMemo(() => {
    let readAt = -1;
    let value = shown.current;
    return () => {
      if (readAt !== store.count) {
        const source = current();
        value = source ? snapshot(select(source), source, value) : undefined;
        readAt = store.count;
      }
      return value;
    };
  }, [store, current, select]);
  const value = useSyncExternalStore(store.subscribe, read, onServer);
  useEffect(() => {
    shown.current = value;
  });
  return value;
}
