// The rules' side of `g`: all of it that needs no screen.
import { isBot } from "../common/bots.ts";
import type { JsonObject, Me, Room, ShotFields, SpawnOptions, Verdict } from "../room/api.ts";
import { checkShot, checkSpawn } from "./call-options.ts";
import type { CallbackRunner } from "./callbacks.ts";
import type { Platform, RulesRoom } from "./contract.ts";
import { firstHit, type Target } from "./first-hit.ts";
import type { MatchRunner } from "./match-runner.ts";
import type { ScopedViews } from "./scoped-views.ts";
import { spawnNear } from "./spawn-near.ts";

const SHOT = "shot";
const TEAM_COLORS = ["#ff5d5d", "#4da3ff", "#3ecf7a", "#ffc53d", "#b983ff", "#ff8f3d", "#2fd4d4", "#ff7ac6"];
const NO_TEAM_COLOR = "#9aa3b5";
/** Degrees of hue that keep any number of further teams apart. */
const GOLDEN_ANGLE = 137.5;

export function teamColor(team: number | null): string {
  return team === null ? NO_TEAM_COLOR : (TEAM_COLORS[team] ?? `hsl(${team * GOLDEN_ANGLE} 60% 72%)`);
}

/** A `g.me` who is in no list, and whose `set` does nothing. */
export const nobody = (fields?: JsonObject) =>
  Object.defineProperty({ id: "", name: "", color: "", team: null, seat: null, away: false, ...fields }, "set", {
    value() {},
  }) as Me;

/** What `g` passes on from the room, and what it says until there is one. */
const FROM_ROOM = {
  // So that a handler which fires early does no harm.
  me: nobody(),
  isHost: false,
  hostId: "",
  refereed: false,
  leaderId: "",
  isLeader: false,
  teams: [],
  seats: [],
  cup: null,
  settings: {},
  match: 0,
  startsAt: 0,
  savedVersion: null,
  online: false,
  things: [],
} satisfies Partial<RulesRoom>;

/** The room's calls that `g` has as they are, and that answer with a verdict. */
const PASSED_ON = ["choose", "setSettings", "save", "setProfile", "earn", "score", "remove"] as const;
type PassedOn = (typeof PASSED_ON)[number];

/** Gives `g` properties that are worked out each time that they are read. */
export function withLive<Base extends object, T>(g: Base, readers: { [K in keyof T]: () => T[K] }): Base & Readonly<T> {
  for (const [key, get] of Object.entries<() => unknown>(readers)) {
    const set = () => {
      const advice = ["shared", "secrets", "me"].includes(key) ? `; use g.${key}.set()` : "";
      throw new TypeError(`g.${key} cannot be assigned${advice}.`);
    };
    Object.defineProperty(g, key, { get, set, enumerable: true });
  }
  return g as Base & T;
}

/** `matches` and `room` give nothing until there is a room. For a bot, `room` is the one that it has. */
export function rulesG(
  callbacks: Pick<CallbackRunner, "options" | "scope" | "refusePredicted">,
  platform: Platform,
  views: ScopedViews,
  matches: () => MatchRunner | undefined,
  room: () => RulesRoom | undefined,
) {
  const { tools } = platform;
  const notJoined = () => Promise.resolve<Verdict>({ ok: false, reason: "Not in a room yet." });
  const fromRoom = (Object.keys(FROM_ROOM) as (keyof typeof FROM_ROOM)[]).map((key) => [
    key,
    () => (room() ?? FROM_ROOM)[key],
  ]);

  /** For the calls that no replay could take back. */
  const forGood = (call: string) => {
    callbacks.refusePredicted(call);
    return room();
  };

  const passedOn = PASSED_ON.map((call) => [
    call,
    (...args: [never, never, never]) => forGood(call)?.[call](...args) ?? notJoined(),
  ]);

  const roomCalls: Pick<
    Room,
    PassedOn | "user" | "gameOver" | "act" | "fx" | "input" | "setPlayer" | "spawn" | "change" | "profile"
  > = {
    ...(Object.fromEntries(passedOn) as Pick<Room, PassedOn>),
    user: (id) => room()?.user(id) ?? null,
    gameOver: (result) => void (forGood("gameOver") && matches()?.open && room()?.gameOver(result)),
    act(name, data) {
      const at = forGood("act");
      if (!at) return notJoined();
      if (matches()?.open || (!at.started && callbacks.options.onLobbyAction)) return at.act(name, data);
      return Promise.resolve({ ok: false, reason: "No match is running." });
    },
    fx: (name, data) => room()?.fx(name, data),
    input: (patch) => forGood("input")?.input(patch),
    setPlayer(id, patch, options) {
      if (views.mayWrite("setPlayer")) room()?.setPlayer(id, patch, options);
    },
    profile: (id) => room()?.profile(id) ?? {},
    spawn: (kind, fields) => forGood("spawn")?.spawn(kind, fields) ?? "",
    change: (id, patch) => forGood("change")?.change(id, patch),
  };
  const calls = {
    ...roomCalls,
    teamColor,
    isBot,
    replace: tools.replace,
    player: (id: unknown) => views.player(id),
    shoot(shot: ShotFields) {
      checkShot(tools, shot);
      const { x, y, vx = 0, vy = 0, life = 2, r = 4 } = shot;
      const at = forGood("shoot");
      // A shot of the rules' own was aimed on no screen.
      const lag = callbacks.scope === "rules" || isBot(at?.me.id) ? 0 : Math.round((at?.loop.lag ?? 0) * 1000);
      if (at?.started) at.spawn(SHOT, { x, y, vx, vy, life, r, lag: lag || undefined });
    },
    hit: (shot: { readonly id: string }) => void forGood("hit")?.remove(shot.id),
    seenBy: (id: string) => views.seenBy(id),
    firstHit<T extends Target>(shot: Parameters<typeof firstHit>[2], targets: readonly T[], radius = 0) {
      const running = matches();
      const rewindsFrom = callbacks.scope === "rules" && !running?.room.spec.view ? running?.now : undefined;
      return running && firstHit(running.room.loop, rewindsFrom, shot, targets, radius);
    },
    spawnNear<K extends string>(options: SpawnOptions = {}) {
      checkSpawn(tools, options);
      return spawnNear(options, callbacks.options.world, platform.boardSize(), matches(), room()) as Record<K, number>;
    },
  };
  return withLive(calls, {
    ...(Object.fromEntries(fromRoom) as { [K in keyof typeof FROM_ROOM]: () => RulesRoom[K] }),
    players: () => views.players,
    shared: () => views.shared,
    secrets: () => views.secrets,
    latest: () => views.latest,
    late: () => !!matches()?.late,
    saved: () => matches()?.saved ?? null,
    now: () => matches()?.now ?? 0,
    shots: () =>
      (room()?.things ?? [])
        .filter((thing) => thing.kind === SHOT)
        .map(({ id, owner, x, y, vx, vy, r, age }) => ({ id, owner, x, y, vx, vy, r: Number(r), age })),
  });
}
