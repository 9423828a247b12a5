package dev.roomhub.room.input;

import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Leadership;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.saves.SavedGames;
import org.jspecify.annotations.Nullable;

/** Who may start a match, and with whose save. */
public final class StartRights {
  private final Roster roster;
  private final Leadership leadership;
  private final Authority authority;
  private final Match match;
  private final SavedGames savedGames;

  public StartRights(
      Roster roster,
      Leadership leadership,
      Authority authority,
      Match match,
      SavedGames savedGames) {
    this.roster = roster;
    this.leadership = leadership;
    this.authority = authority;
    this.match = match;
    this.savedGames = savedGames;
  }

  boolean mayStart(Member member) {
    return leadership.isLeader(member)
        || authority.isHost(member)
        || (leadership.isDeputy(member) && match.phase() != Match.Phase.PLAYING);
  }

  /** With a referee, a leader who is losing must not get out of it by starting again. */
  boolean wouldCutOthersShort() {
    return authority.isReferee()
        && match.phase() == Match.Phase.PLAYING
        && roster.people().size() > 1;
  }

  /**
   * For whom the match is to save, or null. Another's save takes their offer and the leader's word.
   */
  @Nullable Member saverFor(Member sender, ControlMessage.Start start) {
    Member saver = start.from() == null ? sender : roster.byId(start.from());
    boolean offered = saver != null && !saver.isAway() && savedGames.isOffered(saver);
    return sender.equals(saver) || (offered && leadership.isLeader(sender)) ? saver : null;
  }

  /** Someone who asked about a save in vain has not agreed to lose one. */
  boolean mayOverwrite(Member saver, ControlMessage.Start start) {
    return !start.keepSave() && !savedGames.isUnknown(saver);
  }
}
