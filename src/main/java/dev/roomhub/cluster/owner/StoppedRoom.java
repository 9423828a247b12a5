package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.Ownership;
import org.jspecify.annotations.Nullable;

/**
 * What a room leaves behind when it stops running on this node.
 *
 * @param clock the room's time when it last ran
 * @param snapshot for the next owner; empty if the room is over; null to leave the directory alone
 * @param links sockets that are still open, whose pages must be told to resume
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
record StoppedRoom(Ownership ownership, double clock, byte @Nullable [] snapshot, long[] links) {}
