package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.cluster.lobby.RoomPicker;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.room.RoomSettings;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import java.util.random.RandomGenerator;

/**
 * What the parts of one node share.
 *
 * @param control the context on which rooms are claimed and released and the relay runs
 */
record Services(
    Context control,
    LocalBus bus,
    Membership membership,
    Directory directory,
    RoomList list,
    RoomPicker usher,
    SaveAdapter saves,
    RoomSettings roomSettings,
    RandomGenerator random,
    Counters counters) {}
