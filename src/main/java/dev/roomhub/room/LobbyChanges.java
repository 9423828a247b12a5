package dev.roomhub.room;

import dev.roomhub.protocol.control.ControlMessage;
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
      return kick(sender, kick.player(), now);
    }
    return null;
  }

  private @Nullable String kick(Member leader, String id, double now) {
    String person = room.roster.personOf(id);
    if (person == null) {
      return null; // As when the request is sent again after a failover.
    }
    if (id.equals(leader.id)) {
      return "You cannot remove yourself.";
    }
    // Another tab of the leader's own is only closed.
    boolean own = person.equals(leader.person);
    if (!own) {
      room.roster.ban(person);
    }
    for (Member page : room.roster.pagesOf(person)) {
      if (!own || page.id.equals(id)) {
        door.remove(page, Roster.kicked(), now);
      }
    }
    return null;
  }
}
