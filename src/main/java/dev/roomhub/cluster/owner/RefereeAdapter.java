package dev.roomhub.cluster.owner;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.referee.RoomRun;
import dev.roomhub.room.Room;
import dev.roomhub.room.authority.RefereeRules;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Connects one room to its game's referee. But for a run's listener, it is used on the room's loop.
 */
final class RefereeAdapter {
  /** Makes a call into the room, on its loop and with its time. */
  interface RoomCalls {
    void later(ObjDoubleConsumer<Room> call);
  }

  private final RefereeLocator locator;
  private final String code;
  private final RoomCalls room;
  private final Executor atRoundEnd;

  /** Is told the nanoseconds of each turn. */
  private final LongConsumer worked;

  /** Rules that are lost again and again, with no other room to blame, will not do better. */
  private final TokenBucket restarts = new TokenBucket(0.05, 20);

  private final TokenBucket standstills = new TokenBucket(1 / 60.0, 1);

  RefereeAdapter(
      RefereeLocator locator,
      String code,
      RoomCalls room,
      Executor atRoundEnd,
      LongConsumer worked) {
    this.atRoundEnd = atRoundEnd;
    this.worked = worked;
    this.locator = locator;
    this.code = code;
    this.room = room;
  }

  @Nullable RefereeRules refereeFor(Spec spec) {
    RefereeLocator.Choice choice = locator.choose(spec);
    if (choice == null && locator.isRefereed(spec.namespace())) {
      throw Objects.requireNonNullElseGet(locator.lack(spec), Refusal::noReferee);
    }
    return choice == null ? null : new Rules(choice, spec);
  }

  private final class Rules implements RefereeRules {
    private final RefereeLocator.Choice choice;
    private final Spec spec;
    private final int bots;

    Rules(RefereeLocator.Choice choice, Spec spec) {
      this.choice = choice;
      this.spec = spec;
      bots = choice.script().botsFor(spec);
    }

    @Override
    public RefereeRules.Run begin() {
      Running running = new Running();
      running.run = choice.game().begin(choice.script(), spec, code, running);
      return running;
    }

    @Override
    public Keeps keeps() {
      if (choice.script().mayUseProfiles()) {
        return Keeps.PROFILES;
      }
      return choice.script().mayScore() ? Keeps.SCORES : Keeps.NOTHING;
    }

    @Override
    public int bots() {
      return bots;
    }

    @Override
    public long bytesForARoom() {
      return choice.script().bytesForARoom();
    }

    @Override
    public @Nullable RefereeRules successor() {
      RefereeLocator.Choice newest = locator.choose(spec);
      return newest == null || newest.equals(choice) ? null : new Rules(newest, spec);
    }

    @Override
    public boolean yieldsAtOnce() {
      return choice.game().isAttached();
    }
  }

  private final class Running implements RefereeRules.Run, RoomRun.Listener {
    /** Null once the room has ended it. */
    private @Nullable RoomRun run;

    @Override
    public void turn(byte[] turn) {
      RoomRun given = Objects.requireNonNull(run);
      // Waking a process costs as much as a light turn, so it gets those of a round together.
      atRoundEnd.execute(() -> given.turn(turn));
    }

    @Override
    public void end() {
      Objects.requireNonNull(run).end();
      run = null;
    }

    @Override
    public void answered(byte[] answer, long micros) {
      worked.accept(micros * 1000);
      tell((it, now) -> it.refereeAnswered(answer, now));
    }

    @Override
    public void lost(boolean byAnotherRoom) {
      tell(
          (it, now) -> {
            if (byAnotherRoom || restarts.take(1, now)) {
              it.refereeLost(now);
            } else {
              it.refereeFailed("The game's rules keep stopping, so the hub ended this room.", now);
            }
          });
    }

    @Override
    public boolean keepsStandingStill() {
      synchronized (standstills) {
        return !standstills.take(1, System.nanoTime() / 1e6);
      }
    }

    @Override
    public void failed(String reason) {
      tell((it, now) -> it.refereeFailed(reason, now));
    }

    private void tell(ObjDoubleConsumer<Room> call) {
      room.later(
          (it, now) -> {
            if (run != null) {
              call.accept(it, now);
            }
          });
    }
  }
}
