package dev.roomhub.gateway;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.budget.TokenBucket;
import dev.roomhub.cluster.RoomConnector;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.gateway.limits.Quota;
import dev.roomhub.gateway.progress.ProfileLoader;
import dev.roomhub.gateway.progress.ProfileWriter;
import dev.roomhub.gateway.progress.ProgressAccess;
import dev.roomhub.gateway.progress.ProgressQueries;
import dev.roomhub.gateway.signin.KeyWait;
import dev.roomhub.gateway.socket.Framing;
import dev.roomhub.gateway.socket.Inbox;
import dev.roomhub.gateway.socket.ReaderQueue;
import dev.roomhub.gateway.socket.SocketWriter;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.protocol.control.ProgressQuery;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import io.netty.buffer.ByteBuf;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.http.WebSocketFrame;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One page's connection, from its handshake to its close. It stays on one event loop. */
final class PageSocket implements Inbox.Receiver {
  /** What the sockets of one event loop share. */
  record Shared(
      GatewaySettings settings,
      RoomConnector connector,
      RoomListHandler lists,
      ProgressAccess progress,
      Counters counters,
      MemoryBudget memory) {}

  /** What a socket has from its join on. */
  private record Visit(JoinAttempt attempt, ProfileLoader loader, ProfileWriter writer) {}

  enum State {
    BROWSING,
    /** It has asked to join, and no room has answered yet. */
    JOINING,
    JOINED,
    CLOSED
  }

  private static final RareLog FAULTS = new RareLog(PageSocket.class);

  /** A socket counts for this much, and for its buffers in steps of the same size. */
  private static final long SOCKET_BYTES = 4096;

  private final Shared shared;
  private final long link;
  private final ReaderQueue queue;
  private final SocketWriter writer;
  private final Inbox inbox;
  private final Quota quota;
  private final MemoryBudget.Account memory;
  private final TokenBucket listRequests;
  private final ProgressQueries queries;
  private final SocketDeadlines deadlines = new SocketDeadlines(now());
  private State state = State.BROWSING;
  private @Nullable Visit visit;
  private @Nullable KeyWait keyWait;
  private boolean unflushed;

  /** {@code ended} runs once the connection is gone. */
  PageSocket(ServerWebSocket socket, long link, Quota quota, Shared shared, Runnable ended) {
    this.quota = quota;
    memory = shared.memory().open();
    this.link = link;
    this.shared = shared;
    queue = new ReaderQueue(shared.settings().rateBytes(), shared.settings().rateUpMs());
    writer = new SocketWriter(socket, queue);
    inbox = new Inbox(this);
    listRequests = new TokenBucket(1, 2);
    queries = new ProgressQueries(shared.progress(), shared.settings().signIn(), quota, this::say);
    socket.frameHandler(this::onFrame);
    socket.exceptionHandler(this::onFailure);
    socket.closeHandler(
        v -> {
          leaveRoom();
          memory.set(0);
          ended.run();
        });
  }

  static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  private void onFrame(WebSocketFrame frame) {
    if (state == State.CLOSED || frame.isClose()) {
      return;
    }
    deadlines.heard(now());
    shared.connector().batching().heardMessage();
    shared.counters().messagesIn.increment();
    shared.counters().bytesIn.add(frame.binaryData().length());
    try {
      inbox.accept(frame, (double) deadlines.heardAt());
      if (inbox.heapBytes() > 0 || keyWait != null) {
        // Unfinished messages must not take the last of the memory from rooms that are playing.
        if (!shared.memory().takesNewcomers()) {
          throw MemoryBudget.exhausted();
        }
        accountForMemory();
      }
    } catch (RuntimeException failure) {
      refuseMessage(failure);
    }
  }

  private void refuseMessage(RuntimeException failure) {
    if (failure instanceof Refusal refusal) {
      refuse(refusal);
    } else {
      FAULTS.warn("A message could not be handled", failure);
      refuse(Refusal.malformed("the hub could not read it"));
    }
  }

  /** Other failures are those of the connection, which then closes by itself. */
  private void onFailure(Throwable failure) {
    if (SocketWriter.isTooLarge(failure)) {
      refuse(Inbox.tooLarge());
    } else if (SocketWriter.isUnmasked(failure)) {
      // No page's doing, so it may resume: Caddy 2.6 ends its sockets that way when it reloads.
      close(CloseCode.MOVED, "A frame was not masked.");
    } else if (SocketWriter.isMalformed(failure)) {
      refuse(Refusal.malformed("it is no WebSocket frame"));
    }
  }

  @Override
  public void text(String text) {
    ControlMessage message = ControlMessage.parse(text);
    if (keyWait == null) {
      keyWait = shared.settings().signIn().waitFor(tokenIn(message));
    }
    if (keyWait == null) {
      handle(message, text);
    } else {
      keepBrowsing();
      keyWait.hold(text.length(), () -> handle(message, text));
    }
  }

  private static @Nullable String tokenIn(ControlMessage message) {
    if (message instanceof Join join) {
      return join.auth();
    }
    return message instanceof ProgressQuery query ? query.auth() : null;
  }

  private void endKeyWait(KeyWait over) {
    keyWait = null;
    try {
      for (Runnable handle : over.release()) {
        if (state != State.CLOSED) {
          handle.run();
        }
      }
    } catch (RuntimeException failure) {
      refuseMessage(failure);
    }
  }

  private void handle(ControlMessage message, String text) {
    if (message instanceof ControlMessage.Rooms ask) {
      listRooms(ask);
    } else if (message instanceof Join join) {
      join(join, text);
    } else if (message instanceof ProgressQuery query) {
      keepBrowsing();
      queries.ask(query, deadlines.heardAt());
    } else if (message instanceof ControlMessage.Start start
        && (start.save() || start.resume())
        && !quota.allowsSave(0, deadlines.heardAt())) {
      say(Quota.tooManySaves(start.id()));
    } else {
      attempt().route().send(new ToRoom.Text(link, text));
      if (state == State.JOINED
          && message.equals(new ControlMessage.Show(Presence.VISIBLE))
          && quota.allowsRead(deadlines.heardAt())) {
        visit().loader().refresh(visit().writer().watch());
      }
    }
  }

  private void join(Join join, String text) {
    if (visit != null) {
      throw Refusal.malformed("a socket joins once");
    }
    quota.join(join, deadlines.heardAt());
    Join checked = shared.settings().signIn().check(join, Instant.now().getEpochSecond());
    state = State.JOINING;
    deadlines.asked();
    JoinAttempt attempt =
        new JoinAttempt(shared.connector(), new ToRoom.Enter(link, checked, text), this::refuse);
    ProfileLoader loader = new ProfileLoader(shared.progress(), checked, this::say, attempt::begin);
    visit =
        new Visit(attempt, loader, new ProfileWriter(shared.progress(), checked, quota, this::say));
    loader.begin(deadlines.heardAt());
  }

  @Override
  public void binary(byte[] message) {
    if (keyWait != null) {
      keyWait.hold(message.length, () -> binary(message));
    } else if (MessageType.isProfile(message)) {
      visit().writer().write(message, state == State.JOINED, deadlines.heardAt());
    } else if (MessageType.isSave(message)
        && !quota.allowsSave(message.length, deadlines.heardAt())) {
      say(Quota.tooManySaves(MessageType.requestId(message)));
    } else {
      attempt().route().send(new ToRoom.Binary(link, message));
    }
  }

  private Visit visit() {
    if (visit == null) {
      throw Refusal.malformed("join a room first");
    }
    return visit;
  }

  private JoinAttempt attempt() {
    return visit().attempt();
  }

  private void keepBrowsing() {
    if (state == State.BROWSING) {
      deadlines.asked();
    }
  }

  private void listRooms(ControlMessage.Rooms ask) {
    keepBrowsing();
    if (listRequests.take(1, (double) deadlines.heardAt())) {
      String roomCode = visit == null ? null : attempt().roomCode();
      shared.lists().answer(ask, roomCode).onSuccess(this::say);
    } else {
      say(RoomListHandler.tooOften(ask));
    }
  }

  void reached(ToPage.Joined joined) {
    attempt().reached(joined.code());
    quota.reached(joined.code(), joined.made());
  }

  void closedByRoom(CloseCode code, String reason) {
    attempt().closedByRoom(new Refusal(code, reason));
  }

  /**
   * Queues a room's output. Returns true if that makes a {@link #flush} due. A room says nothing to
   * a link before it has let it in or turned it away.
   */
  boolean fromRoom(ByteBuf frames) {
    if (state == State.JOINING) {
      state = State.JOINED;
      quota.welcomed();
      attempt().welcomed();
      visit().loader().welcomed();
    }
    return write(frames);
  }

  private boolean write(ByteBuf frames) {
    if (state == State.CLOSED) {
      return false;
    }
    shared.counters().bytesOut.add(frames.readableBytes());
    writer.write(frames);
    boolean first = !unflushed;
    unflushed = true;
    return first;
  }

  void flush(long now) {
    unflushed = false;
    deadlines.spoke(now);
    writer.flush();
    pace(now);
  }

  private void say(String message) {
    say(Framing.text(message));
  }

  private void say(ByteBuf frames) {
    if (write(frames)) {
      flush(now());
    }
    frames.release();
  }

  private void pace(long now) {
    if (state == State.CLOSED) {
      return;
    }
    int divBefore = queue.div();
    if (queue.read(now) && visit != null) {
      attempt().route().send(new ToRoom.Pace(link, queue.div(), queue.stalled()));
      if (queue.div() > divBefore) {
        shared.counters().slowedReaders.increment();
      }
    }
    if (queue.tooFarBehind(now)) {
      close(CloseCode.SLOW, "The connection is too slow for this game.");
    }
  }

  private void accountForMemory() {
    long buffers = queue.bytes() + inbox.heapBytes() + (keyWait == null ? 0 : keyWait.heapBytes());
    if (!memory.resize(SOCKET_BYTES + buffers - buffers % SOCKET_BYTES)) {
      refuse(MemoryBudget.exhausted());
    }
  }

  /** Everything that depends on time passing. For {@code stalledMs} the hub was not listening. */
  void check(long now, long stalledMs) {
    deadlines.extend(stalledMs);
    if (keyWait != null && keyWait.isOver()) {
      endKeyWait(keyWait);
    }
    accountForMemory();
    Refusal missed = deadlines.missed(state, now);
    if (missed != null) {
      refuse(missed);
    } else {
      deadlines.pingIfDue(now, () -> say(Framing.ping()));
    }
    if (visit != null && state != State.CLOSED) {
      visit.loader().check(now);
    }
    if (deadlines.owesKeepAlive(now) && queue.isEmpty()) {
      say("{\"t\":\"hi\"}");
    } else {
      pace(now);
    }
  }

  private void refuse(Refusal refusal) {
    close(refusal.code(), refusal.reason());
  }

  void close(CloseCode code, String reason) {
    if (state != State.CLOSED) {
      leaveRoom();
      shared.counters().closed(code).increment();
      inbox.clear();
      quota.closed(code);
      writer.close(code, quota.reasonToGive(code, reason, now()));
    }
  }

  private void leaveRoom() {
    if (state != State.CLOSED && visit != null) {
      attempt().leave();
    }
    keyWait = null;
    state = State.CLOSED;
  }
}
