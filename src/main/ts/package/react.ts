// The npm package's "roomhub/react".
import { type DependencyList, useEffect, useMemo, useRef, useState } from "react";
import type { G, GameOptions, Point } from "../game/api.ts";
import { shapeOf, withLatestCallbacks } from "../react/latest-callbacks.ts";
import { useSelected } from "../react/use-selected.ts";
import type { Client, Fields, Room, Untyped } from "../room/api.ts";
import { Game, tickcli } from "./game.ts";

/**
 * Keeps a game on the page for as long as the component is mounted. Gives null on a server and in the first render.
 * Callbacks are always those of the latest render. The game is called again when another option, or one of `deps`, changes.
 */
export function useGame<S = Untyped, P = Untyped & Point>(
  options: GameOptions<S, P>,
  deps: DependencyList = [],
): G<S, Fields<P>> | null {
  const [g, setG] = useState<G<S, Fields<P>> | null>(null);
  const latest = useRef(options);
  useEffect(() => {
    latest.current = options;
  });
  useEffect(() => {
    const game = Game(withLatestCallbacks(latest));
    setG(game);
    return game.destroy;
  }, [shapeOf(options), ...deps]);
  return g;
}

/**
 * What `select` picks from the match, or undefined until there is one to draw. The component renders again when
 * that changes, where lists and plain objects are compared by their contents.
 */
export function useMatch<S, P, T>(g: G<S, P> | null, select: (g: G<S, P>) => T): T | undefined {
  const current = useMemo(() => () => (g?.ready && g.match ? g : null), [g]);
  return useSelected(tickcli, current, select);
}

/** The same for the room that the client is in, from the lobby on, with or without `Game`. */
export function useRoom<T, S = Untyped, P = Untyped>(
  select: (room: Room<S, P>) => T,
  client: Client = tickcli,
): T | undefined {
  const current = useMemo(() => () => client.room as Room<S, P> | null, [client]);
  return useSelected(client, current, select);
}
