package dev.roomhub.room.membership;

import static java.util.stream.Collectors.toSet;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Names;
import dev.roomhub.room.persistence.Stored;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;

/** Gives each member a name that a reader can tell from the others'. */
public final class Naming implements MemberListener, Stored {
  private final Roster roster;

  public Naming(Roster roster) {
    this.roster = roster;
  }

  /** A name that shows nothing changes nothing, and one that someone else has gets a number. */
  public void rename(Member member, String wanted) {
    if (!Names.look(wanted).isEmpty()) {
      member.setName(Names.apartFrom(ofOthers(member, Member::nameLook), wanted));
      member.setNameWasTaken(!member.name().equals(wanted));
    }
  }

  /** A signed-in player is called what the latest token says; a guest keeps a name on a resume. */
  @Override
  public void connected(Member member, Link link, Join join) {
    if (member.signedIn() || !join.resume()) {
      rename(member, join.name());
    }
    if (member.name().isEmpty() || (member.signedIn() && join.name().isEmpty())) {
      makeUpName(member, member.id(), join.lang());
    }
  }

  /** The same {@code seed} gives the same name, unless someone here has that. */
  public void makeUpName(Member member, String seed, String lang) {
    rename(member, Nicknames.of(seed, lang, ofOthers(member, Member::name)));
    // In a room with more players than names it may have a number, but nobody asked for it.
    member.setNameWasTaken(false);
  }

  private Set<String> ofOthers(Member member, Function<Member, String> text) {
    return roster.members().stream()
        .filter(other -> !other.equals(member))
        .map(text)
        .collect(toSet());
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeList(roster.members(), member -> out.writeFlag(member.nameWasTaken()));
  }

  @Override
  public void readFrom(WireReader in, double now) {
    Iterator<Member> members = roster.members().iterator();
    in.readList(in::readFlag).forEach(taken -> members.next().setNameWasTaken(taken));
  }
}
