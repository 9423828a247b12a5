package dev.roomhub.room.replication;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;

/** Writes the first message of a link: who its page is, and where to go on counting actions. */
public final class Welcomes {
  private final long ownerEpoch;
  private final String creatorPage;
  private final Roster roster;
  private final Authority authority;
  private final Actions actions;

  public Welcomes(
      long ownerEpoch, String creatorPage, Roster roster, Authority authority, Actions actions) {
    this.ownerEpoch = ownerEpoch;
    this.creatorPage = creatorPage;
    this.roster = roster;
    this.authority = authority;
    this.actions = actions;
  }

  String of(Member member) {
    ObjectNode welcome = Json.message("welcome").put("you", member.number());
    welcome.put("token", member.token()).put("owner", ownerEpoch);
    welcome.put("next", actions.firstOfPage(member)).put("made", member.page().equals(creatorPage));
    welcome.put("aim", true).put("splices", true);
    if (member.signedIn()) {
      welcome.put("signedIn", true);
    }
    // The host may forget its verdicts up to these, and sends the rest again.
    ObjectNode applied = welcome.putObject("applied");
    if (authority.isHost(member)) {
      for (Member each : roster.members()) {
        applied.put(String.valueOf(each.number()), actions.safelyApplied(each));
      }
    }
    return welcome.toString();
  }
}
