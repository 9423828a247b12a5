package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.cluster.quick.Matchmaker;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.progress.ProgressStore;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.room.Room;
import dev.roomhub.room.RoomSettings;
import dev.roomhub.saves.Saves;
import dev.roomhub.telemetry.Counters;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes a room that this node has claimed, and connects it to what it needs of the node. */
public final class RoomFactory {
  private final RoomSettings settings;
  private final RandomGenerator random;
  private final LocalBus bus;
  private final Membership membership;
  private final RoomList list;
  private final Matchmaker matchmaker;
  private final SaveAdapter saves;
  private final ProgressStore progress;
  private final RefereeLocator locator;
  private final Counters counters;

  public RoomFactory(
      RoomSettings settings,
      RandomGenerator random,
      LocalBus bus,
      Membership membership,
      RoomList list,
      Matchmaker matchmaker,
      Saves saves,
      ProgressStore progress,
      RefereeLocator locator,
      Counters counters) {
    this.settings = settings;
    this.random = random;
    this.bus = bus;
    this.membership = membership;
    this.list = list;
    this.matchmaker = matchmaker;
    this.saves = new SaveAdapter(saves);
    this.progress = progress;
    this.locator = locator;
    this.counters = counters;
  }

  /**
   * Throws if the room cannot be made, as from a snapshot of an unknown format. Without its referee
   * that is a {@link Refusal}.
   *
   * @param creator makes a new room; without one, the room is restored from the snapshot
   * @param onStopped is told once, on the room's loop, when the room no longer runs
   */
  RoomVerticle make(
      Ownership ownership,
      RoomLoop loop,
      ToRoom.@Nullable Enter creator,
      byte[] snapshot,
      Consumer<StoppedRoom> onStopped) {
    long epoch = ownership.epoch();
    RoomVerticle.Opener opener =
        (now, output) ->
            creator == null
                ? Room.restore(snapshot, epoch, now, settings, output, random)
                : Room.create(ownership.code(), creator.join(), epoch, settings, output, random);
    return new RoomVerticle(
        ownership,
        loop,
        opener,
        creator,
        settings.durable(),
        bus,
        membership,
        list,
        new VacancyWatch(ownership, matchmaker),
        saves,
        progress,
        locator,
        counters,
        onStopped);
  }
}
