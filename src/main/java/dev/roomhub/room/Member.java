package dev.roomhub.room;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** One player's place in a room. It outlasts their sockets and their page. */
final class Member {
  static final int NO_TEAM = -1;
  static final String USER = "user-";

  private static final double HOLD_MS = 30_000;
  private static final double PUT_AWAY_HOLD_MS = 300_000;

  /** Long enough for a page to redial after its room has moved, so that it never shows as away. */
  private static final double EXPECTED_MS = 3_000;

  enum Standing {
    CONNECTED,
    /** The room has moved, and this page was connected before. */
    EXPECTED,
    /** The link is down. */
    HELD
  }

  final int number;
  final String id;

  /** A digest of a guest's secret, or {@link #USER} and a digest of a signed-in user's subject. */
  final String person;

  final String token;
  final int color;
  final Ledger ledger = new Ledger();
  final TokenBucket controlMessages = new TokenBucket(50, 200);

  /** The SDK keeps to this rate with a smaller burst, since a link delivers in bunches. */
  final TokenBucket effectBytes = new TokenBucket(48 * 1024, 96 * 1024);

  final Effort effort = new Effort(2);
  Source fields;
  String name = "";
  int team = NO_TEAM;
  boolean choseTeam;
  String page = "";
  long dial;
  boolean loop;
  Presence presence = Presence.VISIBLE;
  double lastBeat;
  int rtt;
  boolean hasBeenWelcomed;
  SavedGames.Status save = SavedGames.Status.UNASKED;

  private Standing standing = Standing.HELD;
  private double standingEnds;
  private @Nullable Reader reader;
  private @Nullable Pose pose;
  private boolean hasFarNews;

  Member(int number, String id, String person, String token, int color, ObjectValue initial) {
    this.number = number;
    this.id = id;
    this.person = person;
    this.token = token;
    this.color = color;
    fields = new Source(number, initial);
  }

  boolean signedIn() {
    return person.startsWith(USER);
  }

  Standing standing() {
    return standing;
  }

  boolean isAway() {
    return standing == Standing.HELD;
  }

  /** Connected, with the page in view. */
  boolean isLooking() {
    return reader != null && presence == Presence.VISIBLE;
  }

  /** Null unless connected. */
  @Nullable Reader reader() {
    return reader;
  }

  /** Its fields as an open world sends them. */
  @SuppressWarnings("ReferenceEquality") // Each sample is its own object.
  Pose pose(Spec spec) {
    if (pose == null || pose.sample != fields.latest()) {
      pose = new Pose(this, spec);
      hasFarNews = true;
    }
    return pose;
  }

  /** Whether its pose has changed since far pages last heard of it; they count as told. */
  boolean takeFarNews() {
    boolean had = hasFarNews;
    hasFarNews = false;
    return had;
  }

  void connect(Reader newReader, Join join, double now) {
    if (!join.resume()) {
      ledger.newPage();
    }
    page = join.page();
    dial = join.dial();
    loop = join.loop();
    presence = join.presence();
    lastBeat = now;
    standing = Standing.CONNECTED;
    reader = newReader;
  }

  /** False for a seat that was carried into a reopened room, until a page has joined in it. */
  boolean hasHadPage() {
    return ledger.firstOfPage() > 0;
  }

  /** Its seat is held for the usual time from now, if not longer. */
  void holdFrom(double now) {
    if (isAway()) {
      standingEnds = Math.max(standingEnds, now + HOLD_MS);
    }
  }

  /** The same player with a held seat, in a room that has been reopened for another version. */
  Member reseated(Spec spec, double now) {
    Member member = new Member(number, id, person, token, color, spec.player().initial());
    member.name = name;
    member.page = page;
    member.dial = dial;
    member.standingEnds = isAway() ? standingEnds : 0;
    member.holdFrom(now);
    return member;
  }

  void disconnect(double now) {
    reader = null;
    standing = Standing.HELD;
    standingEnds = now + (presence == Presence.HIDDEN ? PUT_AWAY_HOLD_MS : HOLD_MS);
    fields.comeToRest();
  }

  /** True once a hold, or the wait for an expected page, has run out. */
  boolean isOverdue(double now) {
    return standing != Standing.CONNECTED && now >= standingEnds;
  }

  void writeTo(WireWriter out) {
    out.writeUint(number);
    out.writeString(id);
    out.writeString(person);
    out.writeString(token);
    out.writeUint(color);
    out.writeString(name);
    out.writeInt(team);
    out.writeFlag(choseTeam);
    out.writeString(page);
    out.writeUint(dial);
    out.writeFlag(loop);
    out.writeFlag(presence == Presence.HIDDEN);
    out.writeFlag(isAway());
    out.writeTime(standingEnds);
    fields.writeTo(out);
    ledger.writeTo(out);
  }

  static Member read(WireReader in, double now) {
    Member member =
        new Member(
            in.readSmall(),
            in.readString(),
            in.readString(),
            in.readString(),
            in.readSmall(),
            ObjectValue.EMPTY);
    member.hasBeenWelcomed = true;
    member.name = in.readString();
    member.team = (int) in.readInt();
    member.choseTeam = in.readFlag();
    member.page = in.readString();
    member.dial = in.readUint();
    member.loop = in.readFlag();
    member.presence = in.readFlag() ? Presence.HIDDEN : Presence.VISIBLE;
    member.standing = in.readFlag() ? Standing.HELD : Standing.EXPECTED;
    double holdEnds = in.readTime();
    // Time in which no node ran the room must not use up a hold.
    member.standingEnds = Math.max(member.isAway() ? holdEnds : 0, now + EXPECTED_MS);
    member.fields = Source.read(member.number, in);
    member.ledger.readFrom(in);
    return member;
  }
}
