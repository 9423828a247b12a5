package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.RoomEntry;
import org.jspecify.annotations.Nullable;

/**
 * A room's newest entry, on its way into a {@link LogFile}.
 *
 * @param delta what made the entry, which stands for it in a file that has its base
 */
record LogRecord(RoomEntry entry, @Nullable EntryDelta delta) {}
