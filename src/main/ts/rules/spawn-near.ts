import type { Pair, SpawnOptions } from "../room/api.ts";
import type { RulesRoom } from "./contract.ts";
import type { MatchRunner } from "./match-runner.ts";
import { type Area, breadth, nearOthers, onRing, type Spot } from "./spawn.ts";

/** Stands in for the edges of a world that has none. */
const FAR = 1e15;

/** `g.spawnNear`: picks the area and the players to keep near. */
export function spawnNear(
  options: SpawnOptions,
  world: Pair | number | undefined,
  board: Spot,
  matches: MatchRunner | undefined,
  room: RulesRoom | undefined,
) {
  const [first = "x", second = "y"] = options.keys ?? [];
  const endless = typeof world === "number";
  const range = (key: string, axis: "x" | "y", index: 0 | 1) => {
    const given = (options as Record<string, Pair | undefined>)[key] ?? options[axis] ?? room?.spec.player[key];
    return (Array.isArray(given)
      ? given
      : endless
        ? [-FAR, FAR]
        : [0, (world ?? board)[index]]) as readonly number[] as Spot;
  };
  const across = range(first, "x", 0);
  const along = range(second, "y", 1);
  const area: Area = [
    [across[0], along[0]],
    [across[1], along[1]],
  ];
  const gap = options.gap ?? Math.min(breadth(area), endless ? Math.min(...board) : Infinity) / 4;

  const playing =
    (room?.spec.predict ? room.eased() : room)?.players.filter((player) => !matches?.watches(player)) ?? [];
  const mine = playing.findIndex((player) => player.id === (matches?.greeted ?? room?.me.id));
  const others = playing
    .filter((player, index) => !matches?.starting && index !== mine && !player.away && room?.loop.isReady(player.id))
    .filter((player) => !options.skip?.(player))
    .map((player): Spot => [Number(player[first]), Number(player[second])])
    .filter((spot) => spot.every(Number.isFinite));
  const spot = others.length
    ? nearOthers(area, gap, others, Math.random)
    : onRing(area, gap, mine, playing.length || 1);
  return { [first]: spot[0], [second]: spot[1] };
}
