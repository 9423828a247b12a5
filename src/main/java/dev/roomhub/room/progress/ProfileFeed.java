package dev.roomhub.room.progress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.progress.MergePatch;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the referee's copies of the profiles up to date, and each page's of its own. */
final class ProfileFeed {
  /** A profile of up to this size is sent whole. */
  private static final int WHOLE_BYTES = 1024;

  /** What the referee has of one. */
  private record Told(@Nullable ObjectValue profile, Lease.Prospect lease, long grants) {}

  private static final Told NOTHING = new Told(null, Lease.Prospect.UNREACHABLE, 0);

  private final Roster roster;
  private final Persons persons;
  private final RoomProgress progress;
  private final PerMember<@Nullable ObjectValue> ofPage;
  private final PerMember<Boolean> hasAsked;
  private final Map<String, Told> ofReferee = new HashMap<>();
  private long toldPersons = -1;

  ProfileFeed(Roster roster, Persons persons, RoomProgress progress) {
    this.roster = roster;
    this.persons = persons;
    this.progress = progress;
    ofPage = roster.perMember(member -> null);
    hasAsked = roster.perMember(member -> false);
  }

  void linked(Member member, Join join) {
    hasAsked.set(member, join.profile());
    ofPage.reset(member);
  }

  @SuppressWarnings("ReferenceEquality") // The same object has not changed.
  void tellPages() {
    for (Member member : roster.people()) {
      Holding holding = progress.holdingOf(member.person());
      ObjectValue now = holding == null ? null : holding.current();
      ObjectValue had = ofPage.of(member);
      Link link = hasAsked.of(member) ? member.link() : null;
      if (now == null || now == had || link == null || link.isArriving() || link.isStalled()) {
        continue;
      }
      ofPage.set(member, now);
      ObjectValue patch = had == null || now.jsonBytes() <= WHOLE_BYTES ? null : patchFor(had, now);
      if (patch == null) {
        tellIfNew(link, "data", now, had);
      } else {
        tellIfNew(link, "patch", patch, ObjectValue.EMPTY);
      }
    }
  }

  /** Null if an empty object has replaced another value, which a page takes from no patch. */
  private static @Nullable ObjectValue patchFor(ObjectValue had, ObjectValue now) {
    ObjectValue patch = MergePatch.between(had, now);
    return MergePatch.applyAsPage(had, List.of(patch)).equals(now) ? patch : null;
  }

  private static void tellIfNew(Link link, String as, ObjectValue value, @Nullable Value had) {
    if (!value.equals(had)) {
      link.send(Json.message("profile").set(as, Json.toNode(value)).toString());
    }
  }

  /** How the lease stood when the referee's turn began. */
  Lease.Prospect leaseAsTold(String person) {
    return ofReferee.getOrDefault(person, NOTHING).lease();
  }

  /** An action that waits for a lease has to hear of it. All else can come with the next turn. */
  boolean hasNewLeases(double now) {
    for (Map.Entry<String, Told> each : ofReferee.entrySet()) {
      Told had = each.getValue();
      Told is = stateOf(each.getKey(), now);
      if (had.lease() != Lease.Prospect.HELD
          && (is.lease() != had.lease() || is.grants() != had.grants())) {
        return true;
      }
    }
    return false;
  }

  /** The referee has made this change to its own copy, which therefore need not be sent back. */
  void refereeMade(ProfileChange change) {
    Told had = ofReferee.get(change.person());
    if (had != null && had.profile() != null) {
      ObjectValue made = change.applyTo(had.profile());
      ofReferee.put(change.person(), new Told(made, had.lease(), had.grants()));
    }
  }

  void addTo(Turn turn, boolean isCopy, double now) {
    if (isCopy) {
      ofReferee.clear();
    }
    if (isCopy || toldPersons != persons.changes()) {
      toldPersons = persons.changes();
      Map<String, String> all = persons.all();
      turn.add(Json.message("persons").set("persons", Json.MAPPER.valueToTree(all)).toString());
      ofReferee.keySet().retainAll(Set.copyOf(all.values()));
      all.values().forEach(person -> ofReferee.putIfAbsent(person, NOTHING));
    }
    ofReferee.replaceAll((person, had) -> tell(turn, person, had, stateOf(person, now)));
  }

  private Told stateOf(String person, double now) {
    Holding holding = progress.holdingOf(person);
    if (holding == null) {
      return NOTHING;
    }
    Lease lease = holding.lease();
    return new Told(holding.current(), lease.prospect(progress.stalls(now), now), lease.grants());
  }

  private static Told tell(Turn turn, String person, Told had, Told is) {
    ObjectValue profile = is.profile();
    boolean differs = profile != null && !Objects.equals(profile, had.profile());
    if (differs || is.lease() != had.lease()) {
      ObjectNode message = Json.message("holding").put("person", person);
      message.put("lease", is.lease().name().toLowerCase(Locale.ROOT));
      if (profile != null && differs) {
        message.put("data", Json.toNode(profile).toString());
      }
      turn.add(message.toString());
    }
    return is;
  }
}
