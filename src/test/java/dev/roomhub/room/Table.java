package dev.roomhub.room;

import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.codec.ByteDelta;
import dev.roomhub.protocol.codec.IncrementalWriter;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.replication.Listing;
import dev.roomhub.room.saves.SaveAnswer;
import dev.roomhub.room.saves.SaveRequest;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A room with pages round it. The test decides when time passes and when each message arrives. */
final class Table implements RoomOutput {
  static final RoomSettings LONE = new RoomSettings(0, 0, 0, false);
  static final RoomSettings DURABLE = new RoomSettings(0, 0, 0, true);

  /** A close, as the last message on a socket. */
  record Closed(CloseCode code, String reason) {}

  /** Messages on their way in both directions. */
  static final class Socket {
    final Deque<Object> up = new ArrayDeque<>();
    final Deque<Object> down = new ArrayDeque<>();
    long link;
    Page page;
    boolean joined;
  }

  final String spec;
  final List<Page> pages = new ArrayList<>();
  final List<Socket> sockets = new ArrayList<>();
  final Map<SaveRequest.Key, String> saves = new HashMap<>();
  final List<SaveRequest.Write> writes = new ArrayList<>();
  final DatabaseLine progress = new DatabaseLine();
  final Random random = new Random(7);
  Room room;
  RefereeRules referee;
  double now;
  Listing listing;
  boolean ended;
  int lostRewards;
  int checkpoints;
  boolean checkpointsStall;
  boolean savesStall;
  boolean savesFail;
  byte[] keptCheckpoint;
  byte[] checkpointInFlight;

  private final RoomSettings settings;
  private final double frameMs;
  private final Map<SaveRequest.Key, Long> claims = new HashMap<>();
  private final Deque<Runnable> saveRequests = new ArrayDeque<>();
  private long owner = 1;
  private boolean checkpointDue;
  private IncrementalWriter.Outline outline = IncrementalWriter.Outline.NONE;
  private byte[] lastTaken = {};

  /** {@code options} are fields of the spec, as JSON with single quotes. */
  Table(RoomSettings settings, String options) {
    this.settings = settings;
    spec = "{'namespace': 'test', 'player': {'x': [0, 100]}" + options + "}";
    frameMs = Spec.parse(Json.parse(spec.replace('\'', '"'))).frameMs();
  }

  Table(String options) {
    this(LONE, options);
  }

  double frameMs() {
    return frameMs;
  }

  /** A new person, seated. */
  Page join() {
    Page page = newPage();
    page.dial();
    settle();
    return page;
  }

  /** A new person, who has yet to dial. */
  Page newPage() {
    Page page = new Page(this, "a person's secret " + pages.size());
    pages.add(page);
    return page;
  }

  /** Those with a message on its way. */
  List<Socket> busySockets() {
    return sockets.stream()
        .filter(socket -> !socket.up.isEmpty() || !socket.down.isEmpty())
        .toList();
  }

  /** Whether a page's request was granted, once it has had a frame's time. */
  boolean grants(Page page, long request) {
    pass(2 * frameMs());
    return page.answers.get(request).get("ok").asBoolean();
  }

  /** The room's node dies, and every page resumes on the one that restores it. */
  void loseNodeAndResume() {
    failOver(keptCheckpoint);
    settle();
    pages.stream()
        .filter(page -> page.closed != null && page.closed.code() == CloseCode.MOVED)
        .forEach(Page::dial);
    pass(2 * frameMs());
  }

  Socket open(Page page) {
    Socket socket = new Socket();
    socket.page = page;
    sockets.add(socket);
    socket.link = sockets.size();
    return socket;
  }

  /** Delivers everything, in no time. */
  void settle() {
    for (boolean busy = true; busy; ) {
      beginDueCheckpoint();
      busy = (!checkpointsStall && finishCheckpoint()) || (!savesStall && answerSave());
      for (Socket socket : List.copyOf(sockets)) {
        busy |= deliverUp(socket);
        busy |= deliverDown(socket);
      }
    }
  }

  void pass(double ms) {
    settle();
    for (double end = now + ms; now < end; settle()) {
      tick();
    }
  }

  void tick() {
    now += frameMs();
    room.tick(now);
    beginDueCheckpoint();
    if (room.staleness(now) >= 1) {
      takeCheckpoint();
    }
  }

  /** Other inputs can come between the asking and this. */
  private void beginDueCheckpoint() {
    if (checkpointDue && !ended) {
      takeCheckpoint();
    }
  }

  /** It is made of a delta, as in the directory. */
  private void takeCheckpoint() {
    checkpointDue = false;
    boolean awaited = room.beginCheckpoint(now);
    IncrementalWriter out = new IncrementalWriter(outline);
    room.writeSnapshot(out, now);
    outline = out.outline();
    lastTaken = ByteDelta.apply(out.toDelta(), ByteBuffer.wrap(lastTaken), 0);
    if (!awaited) {
      keptCheckpoint = lastTaken;
    }
    // A routine one that overtakes a checkpoint in flight stands for it.
    if (awaited || checkpointInFlight != null) {
      checkpointInFlight = lastTaken;
    }
  }

  boolean deliverUp(Socket socket) {
    Object message = socket.up.poll();
    if (message instanceof String text && !socket.joined) {
      socket.joined = true;
      Join join = (Join) ControlMessage.parse(text);
      room = room != null ? room : Room.create("ROOM", join, owner, settings, this, random);
      room.join(socket.link, join, now);
    } else if (message instanceof String text) {
      room.text(socket.link, text, now);
    } else if (message instanceof byte[] bytes) {
      room.binary(socket.link, bytes, now);
    } else if (message != null) {
      room.drop(socket.link, now);
    }
    return message != null;
  }

  boolean deliverDown(Socket socket) {
    Object message = socket.down.poll();
    if (message != null && socket.page.socket == socket) {
      socket.page.receive(message);
    }
    return message != null;
  }

  boolean finishCheckpoint() {
    beginDueCheckpoint();
    if (checkpointInFlight == null) {
      return false;
    }
    keptCheckpoint = checkpointInFlight;
    checkpointInFlight = null;
    checkpoints++;
    room.checkpointed(now);
    return true;
  }

  /** The room's node dies, and another one restores it. Messages on their way down still arrive. */
  void failOver(byte[] checkpoint) {
    keptCheckpoint = checkpoint;
    checkpointInFlight = null;
    checkpointDue = false;
    saveRequests.clear();
    for (Socket socket : sockets) {
      socket.up.clear();
      socket.joined = true;
      if (socket.page.socket == socket) {
        close(socket.link, CloseCode.MOVED, "");
      }
    }
    room = Room.restore(checkpoint, ++owner, now, settings, this, random);
  }

  boolean answerSave() {
    Runnable request = saveRequests.poll();
    if (request != null) {
      request.run();
    }
    return request != null;
  }

  private SaveAnswer answer(SaveRequest request) {
    SaveRequest.Key key = request.key();
    if (savesFail) {
      return new SaveAnswer.Failed("The database is down.");
    }
    if (request instanceof SaveRequest.Write write) {
      if (write.claim() != claims.getOrDefault(key, write.claim())) {
        return new SaveAnswer.Superseded();
      }
      writes.add(write);
      saves.compute(key, (same, old) -> write.json());
      return new SaveAnswer.Written();
    }
    return request instanceof SaveRequest.Claim
        ? new SaveAnswer.Claimed(claims.merge(key, 1L, Long::sum), saves.get(key), "1")
        : new SaveAnswer.Peeked(saves.containsKey(key));
  }

  private void sendDown(long[] links, Object message) {
    for (long link : links) {
      sockets.get((int) link - 1).down.add(message);
    }
  }

  @Override
  public RefereeRules refereeFor(Spec asked) {
    return referee;
  }

  @Override
  public void send(long[] links, byte[] message) {
    sendDown(links, message);
  }

  @Override
  public void send(long[] links, String message) {
    sendDown(links, message);
  }

  @Override
  public void close(long link, CloseCode code, String reason) {
    sendDown(new long[] {link}, new Closed(code, reason));
  }

  @Override
  public void list(Listing newListing) {
    listing = newListing;
  }

  @Override
  public void checkpointDue(boolean urgent) {
    checkpointDue = true;
  }

  @Override
  public void askSaves(long ticket, SaveRequest request) {
    saveRequests.add(() -> room.saveAnswered(ticket, answer(request), now));
  }

  @Override
  public void readProfile(String namespace, String person) {
    Room asker = room;
    progress.ask(
        store -> store.profile(namespace, person), read -> asker.profileRead(person, read, now));
  }

  @Override
  public void sync(Sync sync) {
    Room asker = room;
    progress.ask(store -> store.sync(sync), answer -> asker.synced(answer, now));
  }

  @Override
  public void watchLeases(String holder) {
    progress.holder = holder;
  }

  @Override
  public void gaveUp(int writes) {
    lostRewards += writes;
  }

  @Override
  public void ended() {
    ended = true;
  }
}
