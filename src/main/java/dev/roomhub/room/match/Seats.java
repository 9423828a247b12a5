package dev.roomhub.room.match;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Who plays and who watches, in a game with a fixed number of seats. Players are named by id. */
final class Seats {
  static final String EMPTY = "";

  private final Roster roster;
  private final List<String> seated;

  /** Everyone, in the order in which they get a seat. */
  private final List<String> queue = new ArrayList<>();

  Seats(int count, Roster roster) {
    this.roster = roster;
    seated = new ArrayList<>(Collections.nCopies(count, EMPTY));
  }

  List<String> ids() {
    return Collections.unmodifiableList(seated);
  }

  /** The member's seat, or -1. */
  int of(Member member) {
    return seated.indexOf(member.id());
  }

  boolean isWatcher(Member member) {
    return !seated.isEmpty() && of(member) < 0;
  }

  /** {@code sitsAtOnce}: if a seat is free, even in mid-match. */
  void joined(Member member, boolean sitsAtOnce) {
    if (!seated.isEmpty()) {
      queue.add(member.id());
    }
    if (sitsAtOnce && seated.contains(EMPTY)) {
      seated.set(seated.indexOf(EMPTY), member.id());
    }
  }

  void handOver(Member goes, Member comes) {
    if (!seated.isEmpty()) {
      Collections.swap(queue, queue.indexOf(goes.id()), queue.indexOf(comes.id()));
      Collections.replaceAll(seated, comes.id(), EMPTY);
      Collections.replaceAll(seated, goes.id(), comes.id());
    }
  }

  void left(Member member) {
    queue.remove(member.id());
    Collections.replaceAll(seated, member.id(), EMPTY);
  }

  /** The first in the queue goes to its end. */
  void rotate() {
    Collections.rotate(queue, -1);
  }

  void fillFromQueue() {
    seat(queue);
  }

  /**
   * The same, but nobody who is away keeps a seat from someone who is here, nor a bot from a
   * person.
   */
  void fillWithPresent() {
    List<String> present = roster.present().stream().map(member -> member.id()).toList();
    List<String> bots = roster.bots().stream().map(Member::id).toList();
    List<String> chosen =
        queue.stream()
            .sorted(
                Comparator.<String, Boolean>comparing(bots::contains)
                    .thenComparing(id -> !present.contains(id)))
            .limit(seated.size())
            .toList();
    seat(queue.stream().filter(chosen::contains).toList());
  }

  void seat(List<String> ids) {
    for (int seat = 0; seat < seated.size(); seat++) {
      seated.set(seat, seat < ids.size() ? ids.get(seat) : EMPTY);
    }
  }

  void writeTo(WireWriter out) {
    out.writeList(seated, out::writeString);
    out.writeList(queue, out::writeString);
  }

  void readFrom(WireReader in) {
    seat(in.readList(in::readString));
    queue.addAll(in.readList(in::readString));
  }
}
