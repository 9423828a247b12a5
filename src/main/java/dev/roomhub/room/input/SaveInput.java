package dev.roomhub.room.input;

import dev.roomhub.protocol.binary.Write;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PendingRequest;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Request;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.saves.SavedGames;
import dev.roomhub.state.Value;
import org.jspecify.annotations.Nullable;

/** Who may save, and questions about a page's own save. */
public final class SaveInput implements MemberListener {
  private record Term(long match, long epoch) {}

  private static final String OWNER_AWAY =
      "A save is not deleted while the person who owns it is away.";

  private final String gameVersion;
  private final MatchSaves saves;
  private final SavedGames savedGames;
  private final Roster roster;
  private final Authority authority;
  private final Match match;
  private final PerMember<@Nullable Term> madeIn;

  public SaveInput(
      String gameVersion,
      MatchSaves saves,
      SavedGames savedGames,
      Roster roster,
      Authority authority,
      Match match) {
    this.gameVersion = gameVersion;
    this.saves = saves;
    this.savedGames = savedGames;
    this.roster = roster;
    this.authority = authority;
    this.match = match;
    madeIn = roster.perMember(member -> null);
  }

  void peek(PendingRequest request, boolean offer) {
    savedGames.peeking(request.member());
    saves.peek(request, answer -> savedGames.peeked(request.member(), answer, offer));
  }

  /** The page says when it made the saves that follow on this link. */
  void date(Member sender, Write write) {
    madeIn.set(sender, new Term(write.match, write.epoch));
  }

  @Override
  public void dropped(Member member) {
    madeIn.reset(member);
  }

  void save(PendingRequest request, Value data) {
    Member sender = request.member();
    Term term = madeIn.of(sender);
    if (!authority.isHost(sender)) {
      request.refuse("Only the host can save.");
    } else if (term != null && !term.equals(new Term(match.number(), authority.epoch()))) {
      request.refuse("Play has gone on since that save, under another host or match.");
    } else if (data == Value.Constant.NULL && isForSomeoneAbsent(sender.person())) {
      request.refuse(OWNER_AWAY);
    } else {
      saves.save(request, data, gameVersion);
    }
  }

  void saveForReferee(Request request, Value data) {
    if (data == Value.Constant.NULL && isForSomeoneAbsent(null)) {
      request.refuse(OWNER_AWAY);
    } else {
      saves.saveOnceCheckpointed(request, data, gameVersion);
    }
  }

  private boolean isForSomeoneAbsent(@Nullable String asker) {
    String person = saves.person();
    return person != null
        && !person.equals(asker)
        && roster.pagesOf(person).stream().noneMatch(Member::isLooking);
  }
}
