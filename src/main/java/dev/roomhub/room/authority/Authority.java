package dev.roomhub.room.authority;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.persistence.Stored;
import org.jspecify.annotations.Nullable;

/**
 * Whoever runs the game's rules: it judges actions, and alone writes the {@link RulesState} and
 * ends a match. The rest of the room knows it only through this, and may not assume a socket.
 */
public interface Authority extends MemberListener, Stored {
  /** Rises whenever the rules begin anew. What was written under an older epoch does nothing. */
  long epoch();

  /** The member on whose page the rules run, and who may therefore see and do more; or null. */
  @Nullable Member host();

  /** Moves the rules if they would run better elsewhere. True when a new epoch has begun. */
  boolean review(double now);

  /** Whether it knows of its epoch and has the room's state, and so can be given calls. */
  boolean isReady();

  /**
   * Hands it a CALLS or an INPUTS message, while it is ready. What it makes of those comes in a
   * write.
   */
  void hand(byte[] message);

  /** A match has begun. */
  default void newMatch() {}

  /** Ends what runs outside the room. */
  default void stop() {}

  /** Whether the hub runs the rules, so that no page can be trusted with any of it. */
  boolean isReferee();

  /** What the rules take of this machine's memory, besides the room's own share. */
  default long bytesOutsideHeap() {
    return 0;
  }

  default boolean isHost(Member member) {
    return member.equals(host());
  }

  /** Adds its fields to a room message. */
  default void describe(ObjectNode room) {
    Member host = host();
    room.put("host", host == null ? "" : host.id()).put("epoch", epoch());
    room.put("refereed", isReferee());
  }
}
