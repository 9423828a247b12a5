package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.Digest;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What every page of an open world hears of every player, encoded once for all. Players take turns,
 * in rounds of 9 s at most. A wide world has too many for whole poses, and sends a {@link Digest}.
 */
final class FarUpdates implements Poses.Listener {
  private static final double TURN_MS = 500;
  private static final int TURNS_IN_A_ROUND = 18;
  private static final double SHORTEST_ROUND_MS = 1_000;
  private static final int LEAST_IN_A_TURN = 10;
  private static final int LEAST_IN_A_DIGEST = 40;

  /** Past this the round takes longer. */
  private static final double MOST_BYTES_A_SECOND = 4_000;

  private static final int ARRIVALS_IN_A_FRAME = 50;

  /** What has changed of one player since its last turn. */
  private static final class Unsent {
    boolean pose;

    /** One that has changed back counts too, since some pages got the value in between. */
    long fields;
  }

  private final Spec spec;
  private final Roster roster;
  private final Poses poses;
  private final PerMember<Unsent> unsent;

  /** Their starting values have just come in, and nobody should wait a round for those. */
  private final Set<Member> arrivals = new LinkedHashSet<>();

  /** The number of the last member whose turn it was in this round. */
  private int reached;

  private double turnDueAt;
  private double roundAt;
  private double bytesASecond;

  FarUpdates(Spec spec, Roster roster, Poses poses) {
    this.spec = spec;
    this.roster = roster;
    this.poses = poses;
    unsent = roster.perMember(member -> new Unsent());
  }

  @Override
  public void replaced(Member member, Pose before, Pose after) {
    unsent.of(member).pose = true;
    if (spec.isWide()) {
      unsent.of(member).fields |= spec.player().differences(before.fields(), after.fields());
    }
    if (after.isReady() && !before.isReady()) {
      arrivals.add(member);
    }
  }

  void left(Member member) {
    arrivals.remove(member);
  }

  /** As of the last turn. */
  double bytesASecond() {
    return bytesASecond;
  }

  /** Passes on the sections that are due. */
  void send(Consumer<byte[]> sections, double now) {
    Iterator<Member> waiting = List.copyOf(arrivals).iterator();
    for (int left = ARRIVALS_IN_A_FRAME; left > 0 && waiting.hasNext(); left--) {
      Member member = waiting.next();
      sections.accept(poses.of(member).farSection());
      arrivals.remove(member);
      // A page takes a frame's digests last, so an older one that shares this frame must be mended.
      unsent.of(member).pose = false;
    }
    if (now < turnDueAt) {
      return;
    }
    List<byte[]> turn = encode(nextInTurn(now));
    turn.forEach(sections);
    int bytes = turn.stream().mapToInt(section -> section.length).sum();
    double gap = Math.max(TURN_MS, 1000 * bytes / MOST_BYTES_A_SECOND);
    bytesASecond = 1000 * bytes / gap;
    // From when it was due, or late ticks would add up over a round.
    turnDueAt = (now - turnDueAt < TURN_MS ? turnDueAt : now) + gap;
  }

  private List<Member> nextInTurn(double now) {
    List<Member> members = roster.members();
    boolean roundIsOver = members.isEmpty() || members.get(members.size() - 1).number() <= reached;
    if (roundIsOver && now - roundAt >= SHORTEST_ROUND_MS - TURN_MS / 2) {
      reached = 0;
      roundAt = now;
    }
    int least = spec.isWide() ? LEAST_IN_A_DIGEST : LEAST_IN_A_TURN;
    int crowd = spec.isWide() ? spec.max() : members.size();
    int count = Math.max(least, (crowd + TURNS_IN_A_ROUND - 1) / TURNS_IN_A_ROUND);
    // Those who came while others left must not keep a round from ending.
    boolean isLastTurn = now - roundAt >= (TURNS_IN_A_ROUND - 1.5) * TURN_MS;
    List<Member> next =
        members.stream()
            .filter(member -> member.number() > reached)
            .limit(isLastTurn ? 4L * count : count)
            .toList();
    reached = next.isEmpty() ? reached : next.get(next.size() - 1).number();
    return next;
  }

  private List<byte[]> encode(List<Member> members) {
    List<byte[]> sections = new ArrayList<>();
    List<Digest.Row> rows = new ArrayList<>();
    for (Member member : members) {
      Pose pose = poses.of(member);
      Unsent news = unsent.of(member);
      if (news.fields != 0) {
        rows.add(new Digest.Row(member.number(), pose.fields(), news.fields));
      } else if (news.pose && !spec.isWide()) {
        sections.add(pose.farSection());
      }
      unsent.reset(member);
    }
    return rows.isEmpty() ? sections : List.of(Digest.section(spec, rows));
  }
}
