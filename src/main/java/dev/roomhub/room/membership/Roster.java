package dev.roomhub.room.membership;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.persistence.Stored;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is in a room, in join order, and who has been shut out. */
public final class Roster {
  /** A part that stores something with each member, in the base of a snapshot. */
  public interface StoredPerMember {
    void writeTo(WireWriter out, Member member);

    void readFrom(WireReader in, Member member);
  }

  /** Past this the person who was removed longest ago is forgotten. */
  private static final int BANS = 256;

  private static final int REMEMBERED_LEAVERS = 16;
  private static final long MEMBER_BYTES = 2 * 1024;

  private final List<PerMember<?>> perMember = new ArrayList<>();
  private final Deque<String> banned = new ArrayDeque<>();

  /** Persons by player id, so that leaving while the leader decides is no way round a ban. */
  private final Map<String, String> leavers = new LinkedHashMap<>(0);

  private List<Member> members = List.of();
  private List<Member> people = List.of();
  private List<Member> bots = List.of();
  private boolean isPrivate;
  private boolean isAlone;
  private int lastNumber;

  /** To be called while the room is put together, before it has members. */
  public <T extends @Nullable Object> PerMember<T> perMember(Function<Member, T> initial) {
    PerMember<T> values = new PerMember<>(perMember.size(), initial);
    perMember.add(values);
    return values;
  }

  /** Held seats and bots included. The list never changes; the next call may give another. */
  public List<Member> members() {
    return members;
  }

  /** The members who are no bots. */
  public List<Member> people() {
    return people;
  }

  public List<Member> bots() {
    return bots;
  }

  public List<Member> present() {
    return members.stream().filter(member -> !member.isAway()).toList();
  }

  /**
   * A loop, since a stream that runs about once a second stays cold and costs ten times as much.
   */
  public long sum(ToLongFunction<Member> amount) {
    long sum = 0;
    for (Member member : members) {
      sum += amount.applyAsLong(member);
    }
    return sum;
  }

  public List<Member> pagesOf(String person) {
    return members.stream().filter(member -> member.person().equals(person)).toList();
  }

  /** The first of the {@link #people} to pass. */
  @Nullable Member find(Predicate<Member> test) {
    return firstOf(people, test);
  }

  private static @Nullable Member firstOf(List<Member> group, Predicate<Member> test) {
    for (Member member : group) {
      if (test.test(member)) {
        return member;
      }
    }
    return null;
  }

  public @Nullable Member byId(@Nullable String id) {
    return firstOf(members, member -> member.id().equals(id));
  }

  public @Nullable Member byNumber(int number) {
    // Numbers rise in join order.
    for (int low = 0, high = members.size() - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      Member member = members.get(middle);
      if (member.number() == number) {
        return member;
      }
      low = member.number() < number ? middle + 1 : low;
      high = member.number() < number ? high : middle - 1;
    }
    return null;
  }

  /** Null if that member has left, or is a person. */
  public @Nullable Member botByNumber(int number) {
    return firstOf(bots, bot -> bot.number() == number);
  }

  /** The member that a join proves itself to be: by its token, or as the page that has the seat. */
  public @Nullable Member provenBy(Join join) {
    String person = join.person().digest();
    byte[] token = String.valueOf(join.token()).getBytes(UTF_8);
    return find(
        member -> {
          boolean hasToken = member.hasToken(token);
          // A tab keeps its token when another user signs in there.
          return member.person().equals(person)
              ? hasToken || member.page().equals(join.page())
              : hasToken && !member.signedIn() && !join.person().signedIn();
        });
  }

  /** A held seat of the person that a join is from. */
  @Nullable Member heldFor(Join join) {
    String person = join.person().digest();
    return find(member -> member.isAway() && member.person().equals(person));
  }

  /** The person behind a player who is here or has just left. */
  public @Nullable String personOf(String id) {
    Member member = byId(id);
    return member != null ? member.person() : leavers.get(id);
  }

  public long heapBytes() {
    return MEMBER_BYTES * members.size();
  }

  public boolean isPrivate() {
    return isPrivate;
  }

  public void setPrivate(boolean on) {
    isPrivate = on;
  }

  /** Somebody's game alone: the first member is the only one. */
  public boolean isAlone() {
    return isAlone;
  }

  /** Takes from the join that makes the room whom it is open to. */
  public void openFor(Join creator) {
    boolean forStrangers = creator.spec().dropIn() || creator.quick() != null;
    isPrivate = creator.isPrivate() || (creator.code() != null && !forStrangers);
    isAlone = creator.alone();
  }

  /** A new member, with the next number and the first colour that is free. */
  Member add(String id, String person, String token) {
    BitSet colors = new BitSet();
    members.forEach(member -> colors.set(member.colorIndex()));
    var identity = new Member.Identity(++lastNumber, id, person, token, colors.nextClearBit(0));
    return append(new Member(identity, perMember.size()));
  }

  Member addBot() {
    return add(Member.BOT + (lastNumber + 1), Member.BOT, "");
  }

  private void setMembers(Stream<Member> next) {
    members = next.toList();
    people = members.stream().filter(member -> !member.isBot()).toList();
    bots = members.stream().filter(Member::isBot).toList();
  }

  private Member append(Member member) {
    perMember.forEach(values -> values.reset(member));
    setMembers(Stream.concat(members.stream(), Stream.of(member)));
    return member;
  }

  void remove(Member member) {
    setMembers(members.stream().filter(other -> !other.equals(member)));
    if (member.isBot()) {
      return;
    }
    leavers.put(member.id(), member.person());
    if (leavers.size() > REMEMBERED_LEAVERS) {
      leavers.remove(leavers.keySet().iterator().next());
    }
  }

  boolean isBanned(Join join) {
    return banned.contains(join.person().digest());
  }

  public void ban(String person) {
    banned.remove(person);
    if (banned.size() == BANS) {
      banned.removeFirst();
    }
    banned.addLast(person);
  }

  /** Holds seats for those members of another roster, and is open to the same people. */
  void takeOver(Roster before, List<Member> carried, double now) {
    isPrivate = before.isPrivate;
    isAlone = before.isAlone;
    lastNumber = before.lastNumber;
    banned.addAll(before.banned);
    carried.forEach(member -> append(member.reseated(now)));
  }

  /** Adds its fields to a room message. */
  public void describe(ObjectNode room) {
    room.put("private", isPrivate).put("alone", isAlone);
  }

  /** The roster in a snapshot, where each member is followed by what these parts have of it. */
  public Stored storedWith(List<StoredPerMember> parts) {
    return new Stored() {
      @Override
      public void writeTo(WireWriter out, double now) {
        out.writeFlag(isPrivate);
        out.writeFlag(isAlone);
        out.writeUint(lastNumber);
        out.writeList(banned, out::writeString);
        out.writeUint(members.size());
        for (Member member : members) {
          member.writeTo(out);
          parts.forEach(part -> part.writeTo(out, member));
        }
      }

      @Override
      public void readFrom(WireReader in, double now) {
        isPrivate = in.readFlag();
        isAlone = in.readFlag();
        lastNumber = in.readSmall();
        banned.addAll(in.readList(in::readString));
        for (int left = in.readSmall(); left > 0; left--) {
          Member member = append(Member.read(in, perMember.size(), now));
          parts.forEach(part -> part.readFrom(in, member));
        }
      }
    };
  }
}
