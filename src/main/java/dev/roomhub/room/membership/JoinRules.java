package dev.roomhub.room.membership;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Digests;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Who may come in, and as which member. */
public final class JoinRules {
  private static final int REMEMBERED_TABS = 16;

  private final Spec spec;
  private final Roster roster;
  private final Predicate<Member> hasHadPage;
  private final Consumer<Join> checkNewcomer;
  private final RandomGenerator random;

  /** {@code checkNewcomer} throws a {@link Refusal} where the match has no use for one. */
  public JoinRules(
      Spec spec,
      Roster roster,
      Predicate<Member> hasHadPage,
      Consumer<Join> checkNewcomer,
      RandomGenerator random) {
    this.checkNewcomer = checkNewcomer;
    this.spec = spec;
    this.roster = roster;
    this.hasHadPage = hasHadPage;
    this.random = random;
  }

  /**
   * The place that a join is to have: the one it had, or a new one, which is taken at once.
   *
   * @throws Refusal when it can have none
   */
  Member placeFor(Join join) {
    Member proven = roster.provenBy(join);
    if (proven == null && roster.isBanned(join)) {
      throw Refusals.kicked();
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
    if (join.resume() && !hasHadPage.test(proven)) {
      throw Refusals.otherVersion();
    }
    if (proven.page().equals(join.page()) ? join.dial() < proven.dial() : join.resume()) {
      throw Refusals.replaced();
    }
    return proven;
  }

  /** A person's tabs are numbered; this is the first that is not in use. */
  private Member heldOrNewPlace(Join join) {
    String person = join.person().digest();
    for (int tab = formerTab(join); ; tab++) {
      String id = idOf(join, tab);
      Member known = roster.byId(id);
      if (known == null) {
        return add(id, person, join);
      }
      if (known.isAway() && known.person().equals(person)) {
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

  private Member add(String id, String person, Join join) {
    boolean alone = roster.isAlone();
    if (roster.people().size() >= (alone ? 1 : spec.max())
        || (roster.isPrivate() && join.anyRoom())) {
      throw new Refusal(
          CloseCode.FULL, alone ? "Someone is playing alone in this room." : "This room is full.");
    }
    checkNewcomer.accept(join);
    byte[] token = new byte[16];
    random.nextBytes(token);
    return roster.add(id, person, HexFormat.of().formatHex(token));
  }

  private Refusal mismatch(Spec other) {
    if (!other.namespace().equals(spec.namespace())) {
      return new Refusal(CloseCode.MISMATCH, "That code belongs to a room of another game.");
    }
    return other.version().equals(spec.version())
        ? new Refusal(CloseCode.MISMATCH, "That room runs this game with other options.")
        : Refusals.otherVersion();
  }
}
