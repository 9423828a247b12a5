package dev.roomhub.cluster.join;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Directory.ClaimResult;
import dev.roomhub.cluster.directory.Directory.Intent;
import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.lobby.RoomPicker;
import dev.roomhub.cluster.owner.Admission;
import dev.roomhub.cluster.owner.OwnedRooms;
import dev.roomhub.cluster.owner.RoomLoop;
import dev.roomhub.cluster.owner.RoomVerticle;
import dev.roomhub.cluster.quick.Matchmaker;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.cluster.relay.Relay;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Takes each join to its room, wherever that is or should be. Runs on the control context. */
public final class JoinRouter {

  private static final RareLog LOG = new RareLog(JoinRouter.class);
  private static final long RETRY_MS = 50;

  /** Longer than it takes to remove a frozen node. */
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(8);

  /** A node that has just started may be a moment ahead of the others' view of it. */
  private static final long QUORUM_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** Those who want certain settings go first, so that those who take any fill their rooms up. */
  private static final long HEAD_START_MS = 100;

  private final Context control;
  private final Admission admission;
  private final RoomPlacement placement;
  private final OwnedRooms rooms;
  private final Relay relay;
  private final RoomPicker picker;
  private final Matchmaker matchmaker;
  private final RefereeLocator locator;
  private final LocalBus bus;
  private final RandomGenerator random;

  public JoinRouter(
      Context control,
      Admission admission,
      RoomPlacement placement,
      OwnedRooms rooms,
      Relay relay,
      RoomPicker picker,
      Matchmaker matchmaker,
      RefereeLocator locator,
      LocalBus bus,
      RandomGenerator random) {
    this.control = control;
    this.admission = admission;
    this.placement = placement;
    this.rooms = rooms;
    this.relay = relay;
    this.picker = picker;
    this.matchmaker = matchmaker;
    this.locator = locator;
    this.bus = bus;
    this.random = random;
  }

  /**
   * Any thread may call. One of the two callbacks follows, on the control context.
   *
   * @param passed the picked rooms that have turned this join away
   * @param loop where the room runs if this join starts it
   * @param entered gets the bus address for the link's further messages
   */
  public void enter(
      ToRoom.Enter enter,
      Set<String> passed,
      RoomLoop loop,
      Consumer<String> entered,
      Consumer<Refusal> refused) {
    Lookup lookup = new Lookup(enter, passed, loop, entered, refused);
    String code = enter.join().code();
    // Any other join may make a room here, which has to get the rules that the folder holds now.
    if (enter.join().resume() || (code != null && rooms.running(code) != null)) {
      control.runOnContext(v -> lookup.run());
    } else {
      locator.current(enter.join()).thenRun(() -> control.runOnContext(v -> lookup.begin()));
    }
  }

  /** One join, until it has a room or a refusal. */
  private final class Lookup {
    private final Set<String> passed;
    private final RoomLoop loop;
    private final Consumer<String> entered;
    private final Consumer<Refusal> refused;
    private long since = System.nanoTime();
    private final ToRoom.Enter asSent;
    private ToRoom.Enter enter;

    /** An unknown code makes a room, except for one whose room the hub picks. */
    private boolean mayCreate;

    /** That of the room which it is waiting to make. */
    private @Nullable String spareCode;

    /** Whether this node has time for a new room; null until the join has waited to hear. */
    private @Nullable Boolean admitted;

    private boolean restoresHere;

    Lookup(
        ToRoom.Enter enter,
        Set<String> passed,
        RoomLoop loop,
        Consumer<String> entered,
        Consumer<Refusal> refused) {
      asSent = enter;
      this.enter = enter;
      this.passed = new HashSet<>(passed);
      Join join = enter.join();
      mayCreate = join.create() && !join.resume() && (!join.dropsIn() || crossed());
      this.loop = loop;
      this.entered = entered;
      this.refused = refused;
    }

    void begin() {
      Join join = asSent.join();
      if (join.seeksMatch()
          && ObjectValue.EMPTY.equals(join.quick())
          && !join.spec().settings().isEmpty()) {
        control.owner().setTimer(HEAD_START_MS, id -> run());
      } else {
        run();
      }
    }

    void run() {
      String code = enter.join().code();
      if (admission.draining()) {
        refuse(CloseCode.MOVED, "This server is stopping.");
      } else if (admission.lacksQuorum()) {
        retry(QUORUM_TIMEOUT_NANOS, "too few of its servers are running");
      } else if (!admission.takesPlayers()) {
        retry(TIMEOUT_NANOS, "it is starting");
      } else if (code != null && !passed.contains(code)) {
        find(code);
      } else if (enter.join().resume()) {
        gone();
      } else if (enter.join().dropsIn()) {
        pickRoom();
      } else if (asSent.join().seeksMatch()) {
        matchmaker
            .reserve(
                asSent.join(),
                passed,
                rooms.newCode(random),
                placement.nodeForQuickRoom(enter.join()))
            .onComplete(this::takePlace, this::failed);
      } else {
        create();
      }
    }

    private void pickRoom() {
      var choice =
          picker.choose(enter.join().spec().key(), Set.copyOf(passed), rooms.newCode(random));
      Future.fromCompletionStage(choice, control)
          .onComplete(
              picked -> {
                enter = enter.sentTo(picked.code());
                mayCreate = picked.opening();
                run();
              },
              this::failed);
    }

    private void takePlace(Matchmaker.Reservation place) {
      // However long the place took, its room gets as much time as any other.
      since = System.nanoTime();
      Matchmaker.Opening opening = place.opening();
      mayCreate = opening != null;
      if (opening == null) {
        enter = asSent.sentTo(place.code());
        run();
        return;
      }
      enter = asSent.sentTo(place.code(), opening.settings());
      if (relay.loadOf(opening.node()).takesRooms()) {
        forward(opening.node());
      } else {
        // It is this node, or one that has just filled up.
        run();
      }
    }

    private void create() {
      String code = spareCode != null ? spareCode : rooms.newCode(random);
      spareCode = code;
      if (rooms.knows(code)) {
        spareCode = null;
        create();
      } else if (!placement.canRun(enter.join()) || !hasTime(code)) {
        waitOrPassOn(code);
      } else {
        spareCode = null;
        claim(code, Intent.CREATE)
            .onComplete(
                found -> {
                  if (found.outcome() == Outcome.CREATED) {
                    created(code);
                  } else {
                    run();
                  }
                },
                this::failed);
      }
    }

    private boolean hasTime(String code) {
      return admitted != null ? admitted : placement.admitAtOnce(code, enter.join());
    }

    /** After any answer the join looks again, since its room may have been made meanwhile. */
    private void waitOrPassOn(String code) {
      if (admitted != null || !placement.canRun(enter.join())) {
        passOn(code);
        return;
      }
      long askedAt = System.nanoTime();
      placement.awaitTime(
          code,
          enter.join(),
          crossed(),
          answer -> {
            admitted = answer;
            since += System.nanoTime() - askedAt;
            control.runOnContext(v -> run());
          });
    }

    private Future<ClaimResult> claim(String code, Intent intent) {
      return rooms
          .claim(code, intent, placement.loopFor(loop), enter)
          .onSuccess(found -> placement.claimed(code, enter.join(), found.outcome()));
    }

    private void find(String code) {
      RoomVerticle room = rooms.running(code);
      Future<@Nullable ClaimResult> change = rooms.change(code);
      if (room != null) {
        bus.send(room.address(), enter);
        entered.accept(room.address());
      } else if (change != null) {
        change.onSuccess(this::follow);
      } else {
        // Just after a merge, a room that the directory lacks may be about to return to it.
        boolean complete = rooms.settled() && relay.othersSettled();
        claim(code, intent(code, mayCreate && complete))
            .onComplete(found -> claimed(code, found, complete), this::failed);
      }
    }

    private Intent intent(String code, boolean creates) {
      Join join = enter.join();
      if (!placement.canRun(join)) {
        return Intent.LOOK;
      }
      if (creates && hasTime(code)) {
        return Intent.RESTORE_OR_CREATE;
      }
      boolean restores = restoresHere || crossed() || placement.betterHome(code, join) == null;
      return restores ? Intent.RESTORE : Intent.LOOK;
    }

    /** Joins that arrive together share one answer from the directory. */
    private void follow(@Nullable ClaimResult found) {
      if (found != null && found.outcome() == Outcome.ELSEWHERE) {
        forward(found.entry().node());
      } else {
        control.runOnContext(v -> run());
      }
    }

    private void claimed(String code, ClaimResult found, boolean complete) {
      switch (found.outcome()) {
        case ELSEWHERE -> forward(found.entry().node());
        case CREATED -> created(code);
        case HANDED_OVER, TAKEN_OVER -> run();
        case UNCLAIMED -> rehome(code);
        case MISSING -> {
          if (!complete) {
            retry(TIMEOUT_NANOS, "its servers are still finding each other");
          } else if (enter.join().resume()) {
            gone();
          } else if (!enter.join().create()) {
            refuse(CloseCode.BAD_CODE, "No room has that code. It may have closed.");
          } else if (mayCreate) {
            waitOrPassOn(code);
          } else {
            passed.add(code);
            run();
          }
        }
      }
    }

    private void created(String code) {
      RoomVerticle room = rooms.running(code);
      if (room == null) {
        refuse(CloseCode.MOVED, "The room has moved.");
      } else {
        entered.accept(room.address());
      }
    }

    /** This node will not run the room, but another may. */
    private void passOn(String code) {
      String node = placement.otherNode(code, enter.join());
      if (node != null && !crossed()) {
        forward(node);
      } else {
        refused.accept(placement.refusal(enter.join()));
      }
    }

    /** No match ends for want of CPU: with nowhere better to go, it runs here. */
    private void rehome(String code) {
      String node = placement.betterHome(code, enter.join());
      if (!placement.canRun(enter.join())) {
        passOn(code);
      } else if (node != null && !crossed() && relay.forward(node, enter)) {
        entered.accept(LocalBus.TO_OTHER_NODES);
      } else {
        restoresHere = true;
        run();
      }
    }

    private void forward(String node) {
      if (crossed()) {
        refuse(CloseCode.MOVED, "The room has moved.");
      } else if (relay.forward(node, enter)) {
        entered.accept(LocalBus.TO_OTHER_NODES);
      } else {
        retry(TIMEOUT_NANOS, "the room's server does not answer");
      }
    }

    /** A join crosses between nodes once at most. */
    private boolean crossed() {
      return Links.peer(enter.link()) != 0;
    }

    private void failed(Throwable cause) {
      if (cause instanceof Refusal refusal) {
        refused.accept(refusal);
        return;
      }
      if (System.nanoTime() - since > TIMEOUT_NANOS) {
        LOG.warn("Joins are refused because the directory fails: " + cause);
      }
      retry(TIMEOUT_NANOS, "its servers cannot reach each other");
    }

    private void retry(long timeoutNanos, String because) {
      long waitedNanos = System.nanoTime() - since;
      if (waitedNanos > timeoutNanos) {
        refuse(CloseCode.BUSY, "The hub cannot take players now: " + because + ".");
      } else {
        // A crowd of newcomers that tried at full pace would keep a lagging node from catching up.
        long slowerMs = enter.join().resume() ? 0 : TimeUnit.NANOSECONDS.toMillis(waitedNanos) / 4;
        control.owner().setTimer(RETRY_MS + slowerMs, id -> run());
      }
    }

    private void gone() {
      refuse(CloseCode.GONE, "The room has ended.");
    }

    private void refuse(CloseCode code, String reason) {
      refused.accept(new Refusal(code, reason));
    }
  }
}
