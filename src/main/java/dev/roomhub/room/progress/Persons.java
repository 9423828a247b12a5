package dev.roomhub.room.progress;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.Limits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whose profiles and scores the rules can reach: those of the people who are in, and of the last
 * few who have left, since {@code onLeave} and a result may still have something for them.
 */
final class Persons implements Stored {
  private static final int LEAVERS = 32;

  /** {@code name} is the one for their row on a board. */
  record Player(String person, String name) {}

  private final Roster roster;

  /** By player id, oldest first. */
  private final Map<String, Player> leavers = new LinkedHashMap<>();

  /** The persons of whose leave the rules have yet to hear. */
  private final Set<String> untold = new HashSet<>();

  /** The same, where the turn that is under way tells them. */
  private final Set<String> inTurn = new HashSet<>();

  private long changes;

  Persons(Roster roster) {
    this.roster = roster;
  }

  void joined(Member member) {
    leavers.remove(member.id());
    changes++;
  }

  void left(Member member) {
    if (!member.isBot()) {
      leavers.put(member.id(), new Player(member.person(), member.name()));
      untold.add(member.person());
      changes++;
      // However many leave while the rules stand still.
      forgetLeaversPast(LEAVERS + Limits.OPEN_WORLD_PLAYERS);
    }
  }

  /** Rises whenever any of the answers below may have changed. */
  long changes() {
    return changes;
  }

  @Nullable Player byId(String id) {
    Member member = roster.byId(id);
    return member == null ? leavers.get(id) : new Player(member.person(), member.name());
  }

  /** The person of each player id. */
  Map<String, String> all() {
    Map<String, String> all = new HashMap<>();
    leavers.forEach((id, player) -> all.put(id, player.person()));
    roster.people().forEach(member -> all.put(member.id(), member.person()));
    return all;
  }

  /** Those who are in, as far as the rules know. */
  Set<String> active() {
    Set<String> active = new HashSet<>(untold);
    active.addAll(inTurn);
    roster.people().forEach(member -> active.add(member.person()));
    return active;
  }

  boolean hasUnheardLeaves() {
    return !untold.isEmpty() || !inTurn.isEmpty();
  }

  void turnBegins() {
    inTurn.addAll(untold);
    untold.clear();
  }

  void turnEnded() {
    if (!inTurn.isEmpty()) {
      inTurn.clear();
      forgetLeaversPast(LEAVERS + untold.size());
      changes++;
    }
  }

  private void forgetLeaversPast(int count) {
    while (leavers.size() > count) {
      untold.remove(
          Objects.requireNonNull(leavers.remove(leavers.keySet().iterator().next())).person());
    }
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeList(
        leavers.entrySet(),
        leaver -> {
          Player player = leaver.getValue();
          out.writeString(leaver.getKey());
          out.writeString(player.person());
          out.writeString(player.name());
          out.writeFlag(untold.contains(player.person()) || inTurn.contains(player.person()));
        });
  }

  @Override
  public void readFrom(WireReader in, double now) {
    for (int left = in.readSmall(); left > 0; left--) {
      String id = in.readString();
      Player player = new Player(in.readString(), in.readString());
      leavers.put(id, player);
      if (in.readFlag()) {
        untold.add(player.person());
      }
    }
  }
}
