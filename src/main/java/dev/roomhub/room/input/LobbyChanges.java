package dev.roomhub.room.input;

import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.QuickMatch;
import dev.roomhub.room.match.Setup;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.Leadership;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Naming;
import dev.roomhub.room.membership.PendingRequest;
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import org.jspecify.annotations.Nullable;

/** Changes of name, team and choices, and the leader's of settings, privacy and who may stay. */
public final class LobbyChanges {
  private final Roster roster;
  private final Connections connections;
  private final Leadership leadership;
  private final Naming naming;
  private final Match match;
  private final Setup setup;
  private final QuickMatch quick;
  private final Idleness idleness;
  private final OutputGate gate;
  private final News news;

  public LobbyChanges(
      Roster roster,
      Connections connections,
      Leadership leadership,
      Naming naming,
      Match match,
      Setup setup,
      QuickMatch quick,
      Idleness idleness,
      OutputGate gate,
      News news) {
    this.roster = roster;
    this.connections = connections;
    this.leadership = leadership;
    this.naming = naming;
    this.match = match;
    this.setup = setup;
    this.quick = quick;
    this.idleness = idleness;
    this.gate = gate;
    this.news = news;
  }

  /** The answer waits for a checkpoint, so a page asks again for what a failover undid. */
  void apply(PendingRequest request, ControlMessage.LobbyChange change, double now) {
    String refusal = attempt(request.member(), change, now);
    long stamp = OutputGate.NO_WAIT;
    if (refusal == null) {
      idleness.activity(now);
      stamp = gate.stamp();
    }
    news.tellWithNextFrame();
    if (request.id() != 0) {
      request.answerAfterNews(refusal == null ? request.yes() : request.no(refusal), stamp);
    }
  }

  /** Returns why nothing was changed, or null. */
  private @Nullable String attempt(Member sender, ControlMessage.LobbyChange change, double now) {
    if (change instanceof ControlMessage.Rename rename) {
      if (sender.signedIn()) {
        return "Your name comes from your sign-in.";
      }
      naming.rename(sender, rename.name());
    } else if (change instanceof ControlMessage.ChooseTeam choice) {
      if (match.phase() == Match.Phase.PLAYING) {
        return "Teams change only between matches.";
      }
      match.chooseTeam(sender, choice.team());
    } else if (change instanceof ControlMessage.Choose choice) {
      return setup.choose(sender, choice.values()) ? null : "This game has no such choice.";
    } else if (quick.isOn()) {
      return "Nobody can do that in a quick match.";
    } else if (!leadership.isLeader(sender)) {
      return "Only the leader can do that.";
    } else if (change instanceof ControlMessage.SetSettings patch) {
      if (match.phase() == Match.Phase.PLAYING) {
        return "Settings change only between matches.";
      }
      return setup.set(patch.values()) ? null : "This game has no such setting.";
    } else if (change instanceof ControlMessage.SetPrivate setting) {
      roster.setPrivate(setting.on());
    } else if (change instanceof ControlMessage.Kick kick) {
      return kick(sender, kick.player(), now);
    }
    return null;
  }

  private @Nullable String kick(Member leader, String id, double now) {
    if (roster.bots().stream().anyMatch(bot -> bot.id().equals(id))) {
      return "A bot leaves when a person takes its place.";
    }
    String person = roster.personOf(id);
    if (person == null) {
      return null; // As when the request is sent again after a failover.
    }
    if (id.equals(leader.id())) {
      return "You cannot remove yourself.";
    }
    // Another tab of the leader's own is only closed.
    boolean own = person.equals(leader.person());
    if (!own) {
      roster.ban(person);
    }
    for (Member page : roster.pagesOf(person)) {
      if (!own || page.id().equals(id)) {
        connections.remove(page, Refusals.kicked(), now);
      }
    }
    return null;
  }
}
