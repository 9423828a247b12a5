package dev.roomhub.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Digests;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Names;
import dev.roomhub.protocol.control.Spec;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Who is in a room, in join order, and who may come in. */
final class Roster {
  /** Past this the person who was removed longest ago is forgotten. */
  private static final int BANS = 256;

  private static final int REMEMBERED_TABS = 16;
  private static final int REMEMBERED_LEAVERS = 16;

  final List<Member> members = new ArrayList<>();

  boolean isPrivate;

  /** Somebody's game alone: the first member is the only one. */
  boolean alone;

  private final Spec spec;
  private final RandomGenerator random;
  private final Deque<String> banned = new ArrayDeque<>();

  /** Persons by player id, so that leaving while the leader decides is no way round a ban. */
  private final Map<String, String> leavers = new LinkedHashMap<>(0);

  private int lastNumber;

  Roster(Spec spec, RandomGenerator random) {
    this.spec = spec;
    this.random = random;
  }

  @Nullable Member find(Predicate<Member> test) {
    for (Member member : members) {
      if (test.test(member)) {
        return member;
      }
    }
    return null;
  }

  @Nullable Member byId(@Nullable String id) {
    return find(member -> member.id.equals(id));
  }

  @Nullable Member byNumber(int number) {
    return find(member -> member.number == number);
  }

  List<Member> pagesOf(String person) {
    return members.stream().filter(member -> member.person.equals(person)).toList();
  }

  List<Member> present() {
    return members.stream().filter(member -> !member.isAway()).toList();
  }

  /** The member that a join proves itself to be: by its token, or as the page that has the seat. */
  @Nullable Member provenBy(Join join) {
    String person = person(join);
    byte[] token = String.valueOf(join.token()).getBytes(UTF_8);
    return find(
        member -> {
          boolean hasToken = MessageDigest.isEqual(token, member.token.getBytes(UTF_8));
          // A tab keeps its token when another user signs in there.
          return member.person.equals(person)
              ? hasToken || member.page.equals(join.page())
              : hasToken && !member.signedIn() && !join.person().signedIn();
        });
  }

  /**
   * The place that a join is to have: the one it had, or a new one, which is taken at once.
   *
   * @throws Refusal when it can have none
   */
  Member placeFor(Join join) {
    Member proven = provenBy(join);
    if (proven == null && isBanned(join)) {
      throw kicked();
    }
    if (proven == null && join.resume()) {
      throw new Refusal(CloseCode.GONE, "You were away too long, and your seat was given up.");
    }
    if (!join.spec().key().equals(spec.key())) {
      throw mismatch(join.spec());
    }
    if (proven == null) {
      return heldOrNewPlace(join);
    }
    if (join.resume() && !proven.hasHadPage()) {
      throw otherVersion();
    }
    if (proven.page.equals(join.page()) ? join.dial() < proven.dial : join.resume()) {
      throw replaced();
    }
    return proven;
  }

  boolean isBanned(Join join) {
    return banned.contains(person(join));
  }

  /** A held seat of the person that a join is from. */
  @Nullable Member heldFor(Join join) {
    String person = person(join);
    return find(member -> member.isAway() && member.person.equals(person));
  }

  /** A name that shows nothing changes nothing, and one that someone else has gets a number. */
  void name(Member member, String wanted) {
    if (!Names.look(wanted).isEmpty()) {
      Set<String> taken =
          members.stream()
              .filter(other -> !other.equals(member))
              .map(other -> Names.look(other.name))
              .collect(toSet());
      member.name = Names.apartFrom(taken, wanted);
    }
  }

  void nickname(Member member) {
    name(
        member,
        Nicknames.of(
            member.id,
            members.stream()
                .filter(other -> !other.equals(member))
                .map(other -> other.name)
                .collect(toSet())));
  }

  /** Holds seats for that roster's members: where too few fit, the favoured and the earliest. */
  void takeOver(Roster before, Predicate<Member> favoured, double now) {
    isPrivate = before.isPrivate;
    alone = before.alone;
    lastNumber = before.lastNumber;
    banned.addAll(before.banned);
    before.members.stream()
        .sorted(Comparator.comparing(member -> !favoured.test(member)))
        .limit(spec.max())
        .sorted(Comparator.comparingInt(member -> member.number))
        .forEach(member -> members.add(member.reseated(spec, now)));
  }

  void remove(Member member) {
    members.remove(member);
    leavers.put(member.id, member.person);
    if (leavers.size() > REMEMBERED_LEAVERS) {
      leavers.remove(leavers.keySet().iterator().next());
    }
  }

  /** The person behind a player who is here or has just left. */
  @Nullable String personOf(String id) {
    Member member = byId(id);
    return member != null ? member.person : leavers.get(id);
  }

  void ban(String person) {
    banned.remove(person);
    if (banned.size() == BANS) {
      banned.removeFirst();
    }
    banned.addLast(person);
  }

  static Refusal kicked() {
    return new Refusal(CloseCode.KICKED, "The leader removed you from this room.");
  }

  static Refusal replaced() {
    return new Refusal(CloseCode.REPLACED, "This game is now open in another tab.");
  }

  /** A person's tabs are numbered; this is the first that is not in use. */
  private Member heldOrNewPlace(Join join) {
    for (int tab = formerTab(join); ; tab++) {
      String id = idOf(join, tab);
      Member known = byId(id);
      if (known == null) {
        return add(id, join);
      }
      if (known.isAway() && known.person.equals(person(join))) {
        return known;
      }
    }
  }

  /** Two tabs that come from a room that is gone must not swap their ids. */
  private static int formerTab(Join join) {
    return IntStream.range(0, join.id() == null ? 0 : REMEMBERED_TABS)
        .filter(tab -> idOf(join, tab).equals(join.id()))
        .findFirst()
        .orElse(0);
  }

  private static String idOf(Join join, int tab) {
    return "p" + Digests.of("player " + tab + " of " + join.person().key(), 8);
  }

  private Member add(String id, Join join) {
    if (members.size() >= (alone ? 1 : spec.max()) || (isPrivate && join.anyRoom())) {
      throw new Refusal(
          CloseCode.FULL, alone ? "Someone is playing alone in this room." : "This room is full.");
    }
    BitSet colors = new BitSet();
    members.forEach(member -> colors.set(member.color));
    byte[] token = new byte[16];
    random.nextBytes(token);
    Member member =
        new Member(
            ++lastNumber,
            id,
            person(join),
            HexFormat.of().formatHex(token),
            colors.nextClearBit(0),
            spec.player().initial());
    nickname(member);
    members.add(member);
    return member;
  }

  private Refusal mismatch(Spec other) {
    if (!other.namespace().equals(spec.namespace())) {
      return new Refusal(CloseCode.MISMATCH, "That code belongs to a room of another game.");
    }
    return other.version().equals(spec.version())
        ? new Refusal(CloseCode.MISMATCH, "That room runs this game with other options.")
        : otherVersion();
  }

  static Refusal otherVersion() {
    return new Refusal(
        CloseCode.MISMATCH,
        "That room runs another version of this game. Everyone should reload the page.");
  }

  private static String person(Join join) {
    return (join.person().signedIn() ? Member.USER : "")
        + Digests.of("person " + join.person().key(), 16);
  }

  void writeTo(WireWriter out) {
    out.writeFlag(isPrivate);
    out.writeFlag(alone);
    out.writeUint(lastNumber);
    out.writeList(banned, out::writeString);
    out.writeList(members, member -> member.writeTo(out));
  }

  void readFrom(WireReader in, double now) {
    isPrivate = in.readFlag();
    alone = in.readFlag();
    lastNumber = in.readSmall();
    banned.addAll(in.readList(in::readString));
    members.addAll(in.readList(() -> Member.read(in, now)));
  }
}
