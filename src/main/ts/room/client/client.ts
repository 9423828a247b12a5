import { SEAT_KEY } from "../../common/storage-keys.ts";
import { readObject, type Store } from "../../common/store.ts";
import type {
  BoardOptions,
  Client,
  ClientEvents,
  ClientOptions,
  JoinOptions,
  Room,
  Selection,
  Spec,
  TokenSource,
} from "../api.ts";
import { roomOf } from "../facade/room.ts";
import { DropInLink, type RejoinState } from "../link/drop-in-link.ts";
import { HubLink } from "../link/hub-link.ts";
import { joinError, type Link, type LinkListener } from "../link/link.ts";
import { LocalLink } from "../link/local-link.ts";
import { probing } from "../link/probe.ts";
import { holdRejection, SignIn } from "../link/sign-in.ts";
import type { Dial } from "../link/socket.ts";
import { BOARD, checkClient, checkJoin, PROFILE, ROOMS } from "../options/calls.ts";
import { checkOptions } from "../options/check.ts";
import { completeSpec, wireSpec } from "../options/spec.ts";
import { Session } from "../session/session.ts";
import { settingsOf } from "../session/settings.ts";
import { Emitter } from "../state/events.ts";
import { checkName, LATEST_CLOCK_MS, NAME_CHARACTERS } from "../state/limits.ts";
import { checkSelection } from "../state/selectables.ts";
import { cut, randomId, wellFormed } from "../state/text.ts";
import type { Answer, JoinRequest } from "../wire/messages.ts";
import { parseCode } from "./code.ts";
import { scriptHub, socketUrl } from "./page.ts";
import { askOnOwnSocket } from "./query.ts";
import { RoomList } from "./room-list.ts";

/** What room a join looks for or may make, and the time at which the clock of a new one starts. */
type RoomKind = Pick<JoinRequest, "alone" | "private" | "key" | "quick" | "leaving" | "clock"> & { create: boolean };

/** More than a join takes to reach the hub. */
const JOIN_AHEAD_MS = 1000;

/** A game may have kept times from its last match, so a new room's clock goes on from there. */
function clockAfter(room: Room | undefined): number {
  const clock = room && room.now * 1000 + JOIN_AHEAD_MS;
  return clock && clock < LATEST_CLOCK_MS ? clock : 0;
}

function cleanName(typed: string): string {
  const name = wellFormed(`${typed}`.trim());
  if ([...name].length > NAME_CHARACTERS)
    throw joinError("denied", `A name has at most ${NAME_CHARACTERS} characters.`);
  return name;
}

function dialOf({ hub = scriptHub, WebSocket: Given = globalThis.WebSocket }: ClientOptions): Dial {
  return () => {
    if (!Given) throw joinError("offline", "There is no WebSocket here: pass one to tickcli.create().");
    try {
      const url = socketUrl(hub);
      if (url) return new (Given as typeof WebSocket)(url);
    } catch {} // a browser refuses some addresses outright
    throw joinError("offline", hub ? `You are offline: no hub can be reached at ${hub}.` : "No hub was given.");
  };
}

/** One person. `lasting` keeps who they are, their name and offline saves; `tab` keeps the token of their seat. */
export function createClient(lasting: Store, tab: Store, initial: ClientOptions = {}): Client {
  const events = new Emitter<ClientEvents>();
  const roomList = new RoomList();
  let options: ClientOptions = {};
  let current:
    | {
        readonly session: Session;
        readonly room: Room;
        readonly signIn: SignIn;
        readonly token: TokenSource;
        readonly key: unknown;
      }
    | undefined;
  /** Joins take turns, so the last one asked for is where the client ends up. */
  let joining: Promise<void> | undefined;
  /** This client has been in a match. */
  let played = false;

  function configure(where: string, changes: ClientOptions): void {
    checkClient(where, changes);
    if (changes.spec) completeSpec(changes.spec);
    holdRejection(changes.token);
    options = {
      ...options,
      ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    };
  }

  function rememberName(typed: string): string {
    const name = cleanName(typed);
    lasting.set("name", name);
    return name;
  }

  /** They may be those of another version of the game, so whoever takes them leaves out what is not declared. */
  const choicesFor = ({ namespace }: Spec): Selection => readObject(lasting, `choices ${namespace}`);

  /** This guest's secret. */
  function person(): string {
    const known = lasting.get("person") ?? "";
    const secret = /^.{16,64}$/.test(known) ? known : randomId(32);
    if (secret !== known) lasting.set("person", secret);
    return secret;
  }

  const specOr = (given?: Spec) => wireSpec(completeSpec(given ?? options.spec ?? current?.room.spec));

  /** Asks about what this person keeps, as whom they last joined. */
  async function askAsMe(
    t: "profile" | "board",
    { spec, token = current?.token ?? options.token, ...rest }: BoardOptions & { name?: string },
  ) {
    const query = { t, spec: specOr(spec), person: person(), ...rest };
    const signIn = new SignIn(token);
    await signIn.askFirst();
    const answer = await askOnOwnSocket(dialOf(options), { ...query, auth: signIn.token });
    if (!answer.ok) throw joinError("busy", `${answer.reason}`);
    return answer as Required<Answer>;
  }

  function hubLink(
    listener: LinkListener,
    dial: Dial,
    spec: Required<Spec>,
    kind: RoomKind,
    rejoin: RejoinState,
    signIn: SignIn,
  ): Link {
    const { code } = rejoin;
    const [seatCode, token] = tab.get(SEAT_KEY)?.split(" ") ?? [];
    const request = {
      spec: wireSpec(spec),
      person: person(),
      ...rejoin,
      ...kind,
      title: options.about?.title,
      link: options.about?.link,
      loop: !!options.loop,
      lang: options.lang,
      choices: choicesFor(spec),
      token: seatCode === code || kind.key ? token : undefined,
    };
    const onSeat = (...seat: [code: string, token: string]) => {
      rejoin.code = seat[0];
      tab.set(SEAT_KEY, seat.join(" "));
    };
    return new HubLink(listener, dial, request, onSeat, signIn);
  }

  async function enter({
    spec: given = options.spec,
    code: typed,
    key,
    quick,
    name,
    alone,
    private: isPrivate,
    create,
    local,
    localName = "",
    token = options.token,
  }: JoinOptions): Promise<Room> {
    const spec = completeSpec(given);
    const hasCode = (typed ?? "") !== "";
    const staysInPage = local && (alone || !spec.dropIn);
    const hasKey = (key ?? "") !== "";
    const [way, other] = [
      (alone || staysInPage) && (alone ? "alone" : "local"),
      hasCode && "code",
      hasKey && "key",
      quick && "quick",
      quick && isPrivate && "private",
    ].filter(Boolean);
    if (other) throw new TypeError(`join: "${way}" cannot go with "${other}".`);
    const wanted = quick ? { ...(quick as Selection) } : undefined;
    checkSelection("settings", spec.settings, wanted ?? {});
    if (create === false && !hasCode) throw new TypeError('join: "create" can be false only with a "code".');
    const code = hasCode ? parseCode(typed as string) : undefined;
    const signIn = new SignIn(token);
    // A room in the page needs no token, and a drop-in one asks when it reaches the hub.
    if (local ? token === "" : !signIn.isGuest) await signIn.askFirst();
    const here = current?.room;
    if (
      here &&
      !here.closed &&
      current?.session.settings.hasLoop === !!options.loop &&
      (hasKey ? current?.key === key : here.code === code) &&
      (!signIn.token || current?.signIn.isSameUser(signIn)) &&
      JSON.stringify(wireSpec(here.spec)) === JSON.stringify(wireSpec(spec))
    ) {
      if (name) here.rename(name);
      return here;
    }
    const shownName = cleanName(name ?? cut(lasting.get("name") ?? "", NAME_CHARACTERS));
    const rejoin: RejoinState = { name: shownName, code };
    const kind: RoomKind = {
      alone: !!alone,
      private: !!isPrivate,
      key: hasKey ? wellFormed(`${key}`) : undefined,
      quick: wanted,
      leaving: (wanted && client.room?.code) || undefined,
      create: create !== false,
      clock: played ? clockAfter(here) : 0,
    };
    // One for all the links of a drop-in page. A socket that is passed in may take another way than `fetch` does.
    const toHub = options.WebSocket || !("fetch" in globalThis) ? dialOf(options) : probing(dialOf(options));
    const dial = (listener: LinkListener) => hubLink(listener, toHub, spec, kind, rejoin, signIn);
    const session = new Session(settingsOf(spec, !!options.loop), (listener) => {
      const inPage = local
        ? new LocalLink(listener, spec, shownName || localName, choicesFor(spec), lasting, kind.clock)
        : undefined;
      return spec.dropIn && !alone ? new DropInLink(listener, rejoin, dial, inPage) : (inPage ?? dial(listener));
    });
    session.events.on("change", () => {
      rejoin.id = session.replica.myId;
      played ||= session.replica.facts.match > 0;
    });
    await session.entered;
    // A drop-in page that has been in a room goes on in another when that one is gone.
    kind.create = true;
    const room = roomOf(session, !!code && session.sync.made && !spec.dropIn, {
      name: rememberName,
      choices: (patch) => lasting.set(`choices ${spec.namespace}`, JSON.stringify({ ...choicesFor(spec), ...patch })),
    });
    current = { session, room, signIn, token, key };
    here?.leave();
    events.emit("room", room);
    return room;
  }

  const client: Client = {
    get room() {
      return current && !current.room.closed ? current.room : null;
    },
    join(request: object = {}) {
      holdRejection((request as JoinOptions | null)?.token);
      // Whoever asked before may have changed their mind, as React's StrictMode does, and gets to leave first.
      const turn = joining?.then(() => new Promise((resolve) => setTimeout(resolve)));
      const room = Promise.resolve(turn).then(() => {
        checkJoin(request);
        return enter(request);
      });
      const over = () => {
        if (joining === mine) joining = undefined;
      };
      const mine: typeof joining = room.then(over, over);
      joining = mine;
      // Only the caller knows the types of its game.
      return room as Promise<never>;
    },
    async rooms(request = {}) {
      checkOptions("rooms", request, ROOMS);
      return roomList.get(specOr(request.spec), dialOf(options), () => current?.session);
    },
    async profile(request = {}) {
      checkOptions("profile", request, PROFILE);
      return (await askAsMe("profile", request)).data;
    },
    async board(name, request = {}) {
      checkOptions("board", request, BOARD);
      const { rows, me } = await askAsMe("board", { ...request, name: checkName("A board's name", name) });
      return { rows, me };
    },
    configure: (changes) => configure("configure", changes),
    on: (event, listener) => events.on(event, listener),
  };
  configure("create", initial);
  return client;
}
