import type { Me, Room, Verdict } from "../room/api";
import type { G, Shot, SpawnOptions } from "./api";
import { checkAsk, checkShot, checkSound, checkSpawn } from "./call-options";
import { spawnNear } from "./match/spawn-near";
import type { Shell } from "./shell";

const SHOT = "shot";
const TEAM_COLORS = ["#ff5d5d", "#4da3ff", "#3ecf7a", "#ffc53d", "#b983ff", "#ff8f3d", "#2fd4d4", "#ff7ac6"];
const NO_TEAM_COLOR = "#9aa3b5";
/** Degrees of hue that keep any number of further teams apart. */
const GOLDEN_ANGLE = 137.5;

export function teamColor(team: number | null): string {
  return team === null ? NO_TEAM_COLOR : (TEAM_COLORS[team] ?? `hsl(${team * GOLDEN_ANGLE} 60% 72%)`);
}

/** `g.me` until the page is in a room, so that a handler which fires early does no harm. */
const NOBODY = Object.defineProperty({ id: "", name: "", color: "", team: null, seat: null, away: false }, "set", {
  value() {},
}) as Me;

/** What `g` passes on from the room, and what it says until there is one. */
const FROM_ROOM = {
  me: NOBODY,
  isHost: false,
  hostId: "",
  leaderId: "",
  isLeader: false,
  teams: [],
  seats: [],
  cup: null,
  match: 0,
  startsAt: 0,
  savedVersion: null,
  online: false,
  things: [],
} satisfies Partial<Room>;

/** An object whose properties are worked out each time that they are read. */
function live<T>(readers: { [K in keyof T]: () => T[K] }): T {
  const entries = Object.entries<() => unknown>(readers).map(([key, get]) => {
    const set = () => {
      const advice = ["shared", "secrets", "me"].includes(key) ? `; use g.${key}.set()` : "";
      throw new TypeError(`g.${key} cannot be assigned${advice}.`);
    };
    return [key, { get, set, enumerable: true }];
  });
  return Object.defineProperties({}, Object.fromEntries(entries)) as T;
}

/** The object that a game sees. It only passes things on to the shell's parts and the room. */
export function createG(shell: Shell): G {
  const { views, input, board, pace } = shell;
  const room = () => shell.matches?.room;
  const notJoined = () => Promise.resolve<Verdict>({ ok: false, reason: "Not in a room yet." });
  const fromRoom = Object.entries(FROM_ROOM).map(([key, before]) => [key, () => room()?.[key as keyof Room] ?? before]);

  const state = live({
    ...(Object.fromEntries(fromRoom) as { [K in keyof typeof FROM_ROOM]: () => G[K] }),
    room: () => room() as Room,
    players: () => views.players,
    shared: () => views.shared,
    secrets: () => views.secrets,
    latest: () => views.latest,
    late: () => !!shell.matches?.late,
    saved: () => shell.matches?.saved ?? null,
    now: () => shell.matches?.now ?? 0,
    pointer: () => input.pointer,
    shots: () =>
      (room()?.things ?? [])
        .filter((thing) => thing.kind === SHOT)
        .map(({ id, owner, x, y, vx, vy, r, age }): Shot => ({ id, owner, x, y, vx, vy, r: Number(r), age })),
    quality: () => ({
      tier: pace.level.tier,
      fps: pace.fps,
      scale: shell.scale,
      halfRate: pace.level.halfRate,
      rate: 1000 / (room()?.rate.every ?? 50),
      rtt: room()?.rtt ?? 0,
    }),
  });

  const rest: Omit<G, keyof typeof state> = {
    el: board.el,
    camera: board.camera,
    teamColor,
    replace: tickcli.replace,
    player: (id) => views.player(id),
    gameOver: (result) => shell.matches?.gameOver(result),
    act: (name, data) => shell.matches?.act(name, data) ?? notJoined(),
    fx: (name, data) => room()?.fx(name, data),
    save: (data) => room()?.save(data) ?? notJoined(),
    async ask(options = {}) {
      checkAsk(options);
      return shell.ui?.ask(options) ?? null;
    },
    sound(source, options) {
      checkSound(source, options);
      return shell.speaker.play(
        source instanceof URL ? source.href : source,
        shell.caller.scope !== "outside",
        options,
      );
    },
    axis: () => input.axis(),
    button: (id) => input.button(id),
    pressed: (id) => input.pressed(id),
    key: (code) => input.key(code),
    shoot(shot) {
      checkShot(shot);
      const { x, y, vx = 0, vy = 0, life = 2, r = 4 } = shot;
      if (room()?.started) room()?.spawn(SHOT, { x, y, vx, vy, life, r });
    },
    hit: (shot) => void room()?.remove(shot.id),
    spawn: (kind, fields) => room()?.spawn(kind, fields) ?? "",
    change: (id, patch) => room()?.change(id, patch),
    remove: (id) => room()?.remove(id) ?? notJoined(),
    spawnNear<K extends string>(options: SpawnOptions = {}) {
      checkSpawn(options);
      return spawnNear(options, shell.options.world, board.size, shell.matches) as Record<K, number>;
    },
  };
  return Object.assign(state, rest);
}
