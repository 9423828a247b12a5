package dev.roomhub.room;

import dev.roomhub.protocol.ControlMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes of name and team, and the leader's of privacy and of who may stay. */
final class LobbyChanges {
  private final RoomParts room;
  private final Door door;

  LobbyChanges(RoomParts room, Door door) {
    this.room = room;
    this.door = door;
  }

  /** The answer waits until the change is kept, so a page asks again for what a failover undid. */
  void apply(Asker asker, ControlMessage.LobbyChange change, double now) {
    String refusal = attempt(asker.member(), change, now);
    long version = 0;
    if (refusal == null) {
      room.idleness.activity(now);
      version = room.changes.mustKeep();
    }
    room.changes.news();
    if (asker.id() != 0) {
      asker.reader().defer((refusal == null ? asker.yes() : asker.no(refusal)).toString(), version);
    }
  }

  /** Returns why nothing was changed, or null. */
  private @Nullable String attempt(Member sender, ControlMessage.LobbyChange change, double now) {
    if (change instanceof ControlMessage.Rename rename) {
      if (sender.signedIn()) {
        return "Your name comes from your sign-in.";
      }
      room.roster.name(sender, rename.name());
    } else if (change instanceof ControlMessage.ChooseTeam choice) {
      if (room.match.phase() == Match.Phase.PLAYING) {
        return "Teams change only between matches.";
      }
      room.match.teams.choose(sender, choice.team());
    } else if (!room.leadership.isLeader(sender)) {
      return "Only the leader can do that.";
    } else if (change instanceof ControlMessage.SetPrivate setting) {
      room.roster.isPrivate = setting.on();
    } else if (change instanceof ControlMessage.Kick kick) {
      return kick(sender, room.roster.byId(kick.player()), now);
    }
    return null;
  }

  /** Someone who has gone already needs no removing. */
  private @Nullable String kick(Member leader, @Nullable Member unwanted, double now) {
    if (leader.equals(unwanted)) {
      return "You cannot remove yourself.";
    }
    if (unwanted != null) {
      pagesToRemove(leader, unwanted).forEach(page -> door.remove(page, Roster.kicked(), now));
    }
    return null;
  }

  /**
   * Bans the person and returns all their pages, unless this is just another tab of the leader's.
   */
  private List<Member> pagesToRemove(Member leader, Member unwanted) {
    if (unwanted.person.equals(leader.person)) {
      return List.of(unwanted);
    }
    room.roster.ban(unwanted);
    return room.roster.pagesOf(unwanted.person);
  }
}
