package dev.roomhub.room;

import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.membership.Sockets;
import dev.roomhub.room.progress.ProgressPort;
import dev.roomhub.room.replication.Lister;
import dev.roomhub.room.saves.SaveStore;

/**
 * Everything that a {@link Room} asks of the world. It is called on the room's thread and must not
 * call back into the room before it returns. Saves are answered through {@link Room#saveAnswered},
 * a {@link ProgressPort}'s questions through {@link Room#synced} and the like, and a referee's
 * turns through {@link Room#refereeAnswered}.
 */
public interface RoomOutput
    extends Sockets, SaveStore, ProgressPort, Lister.RoomList, RefereeRules.Source {
  /**
   * Something waits for a checkpoint, which is to {@link Room#beginCheckpoint begin} within a frame
   * period, or if {@code urgent} as soon as it can. The room says so after each input until then,
   * and only when its settings say that it is durable.
   */
  void checkpointDue(boolean urgent);

  /** The room is over: its links are closed and its saves written. No output follows. */
  void ended();
}
