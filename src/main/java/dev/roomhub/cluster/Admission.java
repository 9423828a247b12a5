package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Directory.ClaimResult;
import dev.roomhub.cluster.directory.Directory.Intent;
import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.member.Membership.State;
import dev.roomhub.cluster.relay.Relay;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.RoomCodes;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes each join to its room, wherever that is or should be. Runs on the control context. */
final class Admission {
  enum Phase {
    STARTING,
    OPEN,
    DRAINING
  }

  private static final RareLog LOG = new RareLog(Admission.class);
  private static final long RETRY_MS = 50;

  /** Longer than it takes to remove a frozen node. */
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(8);

  /** A node that has just started may be a moment ahead of the others' view of it. */
  private static final long QUORUM_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Services services;
  private final OwnedRooms rooms;
  private final Relay relay;
  private final Capacity capacity = new Capacity();
  private volatile Phase phase = Phase.STARTING;

  Admission(Services services, OwnedRooms rooms, Relay relay) {
    this.services = services;
    this.rooms = rooms;
    this.relay = relay;
  }

  Phase phase() {
    return phase;
  }

  void enterPhase(Phase next) {
    phase = next;
  }

  /** Any thread may ask. */
  boolean takesPlayers() {
    return phase == Phase.OPEN && services.membership().state() == State.ACTIVE;
  }

  boolean takesRooms() {
    return takesPlayers()
        && capacity.fitsAnother(rooms.count())
        && services.roomSettings().memory().takesNewcomers();
  }

  /**
   * Any thread may call. One of the two callbacks follows, on the control context.
   *
   * @param passed the drop-in rooms that have turned this join away
   * @param lane where the room runs if this join starts it
   * @param entered gets the bus address for the link's further messages
   */
  void enter(
      ToRoom.Enter enter,
      Set<String> passed,
      Lane lane,
      Consumer<String> entered,
      Consumer<Refusal> refused) {
    Attempt attempt = new Attempt(enter, passed, lane, entered, refused);
    services.control().runOnContext(v -> attempt.run());
  }

  private final class Attempt {
    private final Set<String> passed;
    private final Lane lane;
    private final Consumer<String> entered;
    private final Consumer<Refusal> refused;
    private final long since = System.nanoTime();
    private ToRoom.Enter enter;

    /** An unknown code makes a room, except for one who drops in: they go where others are. */
    private boolean mayCreate;

    Attempt(
        ToRoom.Enter enter,
        Set<String> passed,
        Lane lane,
        Consumer<String> entered,
        Consumer<Refusal> refused) {
      this.enter = enter;
      this.passed = new HashSet<>(passed);
      Join join = enter.join();
      mayCreate = join.create() && !join.resume() && (!join.dropsIn() || crossed());
      this.lane = lane;
      this.entered = entered;
      this.refused = refused;
    }

    void run() {
      String code = enter.join().code();
      if (phase == Phase.DRAINING) {
        refuse(CloseCode.MOVED, "This server is stopping.");
      } else if (services.membership().state() == State.NO_QUORUM) {
        retry(QUORUM_TIMEOUT_NANOS, "too few of its servers are running");
      } else if (!takesPlayers()) {
        retry(TIMEOUT_NANOS, "it is starting");
      } else if (code != null && !passed.contains(code)) {
        find(code);
      } else if (enter.join().resume()) {
        gone();
      } else if (enter.join().dropsIn()) {
        pickRoom();
      } else {
        create();
      }
    }

    private void pickRoom() {
      var choice =
          services
              .usher()
              .choose(
                  enter.join().spec().key(),
                  Set.copyOf(passed),
                  RoomCodes.random(services.random()));
      Future.fromCompletionStage(choice, services.control())
          .onComplete(
              picked -> {
                enter = enter.sentTo(picked.code());
                mayCreate = picked.opening();
                run();
              },
              this::failed);
    }

    private void create() {
      String code = RoomCodes.random(services.random());
      if (!takesRooms()) {
        passOn();
      } else if (rooms.knows(code)) {
        create();
      } else {
        rooms
            .claim(code, Intent.CREATE, lane, enter)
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

    private void find(String code) {
      RoomVerticle room = rooms.running(code);
      Future<@Nullable ClaimResult> change = rooms.change(code);
      if (room != null) {
        services.bus().send(room.address(), enter);
        entered.accept(room.address());
      } else if (change != null) {
        change.onSuccess(this::follow);
      } else {
        // Just after a merge, a room that the directory lacks may be about to return to it.
        boolean complete = rooms.settled() && relay.othersSettled();
        Intent wish = mayCreate && complete ? Intent.RESTORE_OR_CREATE : Intent.RESTORE;
        rooms
            .claim(code, takesRooms() ? wish : Intent.LOOK, lane, enter)
            .onComplete(found -> claimed(code, found, complete), this::failed);
      }
    }

    /** Joins that arrive together share one answer from the directory. */
    private void follow(@Nullable ClaimResult found) {
      if (found != null && found.outcome() == Outcome.ELSEWHERE) {
        forward(found.entry().node());
      } else {
        services.control().runOnContext(v -> run());
      }
    }

    private void claimed(String code, ClaimResult found, boolean complete) {
      switch (found.outcome()) {
        case ELSEWHERE -> forward(found.entry().node());
        case CREATED -> created(code);
        case HANDED_OVER, TAKEN_OVER -> run();
        case UNCLAIMED -> passOn();
        case MISSING -> {
          if (!complete) {
            retry(TIMEOUT_NANOS, "its servers are still finding each other");
          } else if (enter.join().resume()) {
            gone();
          } else if (!enter.join().create()) {
            refuse(CloseCode.BAD_CODE, "No room has that code. It may have closed.");
          } else if (mayCreate) {
            passOn();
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
    private void passOn() {
      String node = relay.emptiestNode();
      if (node == null || crossed()) {
        refuse(CloseCode.BUSY, "The hub is full. Try again in a moment.");
      } else {
        forward(node);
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
      if (System.nanoTime() - since > timeoutNanos) {
        refuse(CloseCode.BUSY, "The hub cannot take players now: " + because + ".");
      } else {
        services.control().owner().setTimer(RETRY_MS, id -> run());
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
