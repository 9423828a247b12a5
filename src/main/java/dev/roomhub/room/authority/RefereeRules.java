package dev.roomhub.room.authority;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Spec;
import org.jspecify.annotations.Nullable;

/** One version of a game's referee.js, as one room uses it. */
public interface RefereeRules {
  /** The node's referees. */
  interface Source {
    /**
     * Null for a game that a page hosts.
     *
     * @throws Refusal when the game has a referee that cannot run this spec here
     */
    @Nullable RefereeRules refereeFor(Spec spec);
  }

  /** The rules as they run, with variables of their own. */
  interface Run {
    /** The room later gets the answer, or hears that the run is lost. One turn at a time. */
    void turn(byte[] turn);

    /** The room hears nothing more of this run. */
    void end();
  }

  /** What the rules may store. */
  enum Keeps {
    NOTHING,
    SCORES,
    /** And perhaps scores. */
    PROFILES
  }

  Run begin();

  Keeps keeps();

  /** Up to how many players they fill a match with bots. A page has no say in that. */
  int bots();

  /** About what a run takes of its process. */
  long bytesForARoom();

  /** The version that has taken this one's place, if it can run the room. */
  @Nullable RefereeRules successor();

  /** Whether a successor takes over in mid-match, as an author with hot reload expects. */
  default boolean yieldsAtOnce() {
    return false;
  }
}
