package dev.roomhub.room.world;

import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.sources.Source;
import org.jspecify.annotations.Nullable;

/** Each player's latest pose, made when it is first asked for. */
final class Poses {
  interface Listener {
    /** A page may have been sent {@code before}. */
    void replaced(Member member, Pose before, Pose after);
  }

  private final Spec spec;
  private final Roster roster;
  private final PlayerSources players;
  private final PerMember<@Nullable Pose> latest;
  private Listener listener = (member, before, after) -> {};

  Poses(Spec spec, Roster roster, PlayerSources players) {
    this.spec = spec;
    this.roster = roster;
    this.players = players;
    latest = roster.perMember(member -> null);
  }

  void tell(Listener only) {
    listener = only;
  }

  /** Whether its player is still here, and has written since. */
  boolean isAheadOf(Pose pose) {
    return !pose.shows(players.of(pose.member()).latest())
        && roster.byNumber(pose.member().number()) != null;
  }

  Pose of(Member member) {
    Pose before = latest.of(member);
    Source fields = players.of(member);
    if (before != null && before.shows(fields.latest())) {
      return before;
    }
    Pose pose = new Pose(member, fields, spec);
    latest.set(member, pose);
    if (before != null) {
      listener.replaced(member, before, pose);
    }
    return pose;
  }
}
