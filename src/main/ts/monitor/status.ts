// What the admin port's /status holds, and what the page works out from two of them in a row.

export interface RoomStatus {
  code: string;
  game: string;
  players: number;
  moves: number;
}

/** One refereed game on one node. A turn runs the steps and actions that are due in one room. */
export interface GameStatus {
  game: string;
  rooms: number;
  turns: number;
  turnMicros: number;
  residentBytes: number;
  restarts: number;
  endedRooms: number;
  errors: number;
}

/** Counts run from the node's start. */
export interface Report {
  state: "ready" | "draining" | "waiting";
  uptimeMs: number;
  heapBytes: number;
  maxHeapBytes: number;
  sockets: number;
  frames: number;
  bytes: number;
  ticks: number;
  tickLateMicros: number;
  failovers: number;
  handovers: number;
  slowed: number;
  dropped: number;
  refusals: Record<string, number>;
  fullestRooms: RoomStatus[];
  /** Missing from a node of an older release. */
  referees?: GameStatus[];
}

export interface NodeStatus {
  /** New at each start. */
  id: string;
  address: string;
  takesRooms: boolean;
  rooms: number;
  players: number;
  /** Missing if the node did not answer. */
  report?: Report;
}

type Turns = Pick<GameStatus, "game" | "turns" | "turnMicros">;

export interface Rates {
  frames: number;
  bytes: number;
  lateMs: number;
  /** Each game's latest turns. */
  turns: Turns[];
}

export interface NodeView extends NodeStatus {
  rates?: Rates;
  /** When the page found that it had left the cluster. */
  leftAt?: number;
}

const SHOW_LEFT_MS = 120_000;

export const sum = <T>(items: T[], count: (item: T) => number) => items.reduce((all, item) => all + count(item), 0);

/** A game that waits for a player's move keeps its last figure. */
function latestTurns({ referees = [] }: Report, last: NodeView): Turns[] {
  return referees.flatMap(({ game, rooms, turns, turnMicros }) => {
    if (!rooms) return [];
    const before = last.report?.referees?.find((other) => other.game === game);
    const since = { game, turns: turns - (before?.turns ?? 0), turnMicros: turnMicros - (before?.turnMicros ?? 0) };
    return since.turns > 0
      ? since
      : (last.rates?.turns.find((other) => other.game === game) ?? { game, turns, turnMicros });
  });
}

/** By the node's own clock, so that a slow answer bends no rate. */
function ratesOf({ report }: NodeStatus, last: NodeView | undefined): Rates | undefined {
  const before = last?.report;
  if (!report || !before) return undefined;
  const seconds = (report.uptimeMs - before.uptimeMs) / 1000;
  if (seconds <= 0) return last.rates;
  return {
    frames: (report.frames - before.frames) / seconds,
    bytes: (report.bytes - before.bytes) / seconds,
    lateMs: (report.tickLateMicros - before.tickLateMicros) / 1000 / Math.max(1, report.ticks - before.ticks),
    turns: latestTurns(report, last),
  };
}

/** A node that has left stays in view for a while, unless another has taken its address. */
export function advance(views: NodeView[], nodes: NodeStatus[], now: number): NodeView[] {
  const byId = new Map(views.map((view) => [view.id, view]));
  const present = nodes.map((node) => ({ ...node, rates: ratesOf(node, byId.get(node.id)) }));
  const left = views
    .filter((view) => !nodes.some((node) => node.address === view.address))
    .map(({ id, address, leftAt = now }) => ({ id, address, leftAt, takesRooms: false, rooms: 0, players: 0 }))
    .filter((view) => now - view.leftAt < SHOW_LEFT_MS);
  return [...present, ...left].sort((a, b) => a.address.localeCompare(b.address, "en", { numeric: true }));
}
