// What the admin port's /status holds, and what the page works out from two of them in a row.

export interface RoomStatus {
  code: string;
  game: string;
  players: number;
  moves: number;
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

export interface Rates {
  frames: number;
  bytes: number;
  lateMs: number;
}

export interface NodeView extends NodeStatus {
  rates?: Rates;
  /** When the page found that it had left the cluster. */
  leftAt?: number;
}

const SHOW_LEFT_MS = 120_000;

export const sum = <T>(items: T[], count: (item: T) => number) => items.reduce((all, item) => all + count(item), 0);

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
