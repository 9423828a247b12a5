package dev.roomhub.room.membership;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Names;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.state.Limits;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * One player's place in a room. It outlasts their sockets and their page. What other parts know of
 * a member is in their {@link PerMember}s.
 */
public final class Member {
  public static final int NO_TEAM = -1;

  /** Stands where a person would, and is no digest of any. */
  static final String BOT = "bot";

  /** Long enough for a page to redial after its room has moved, so that it never shows as away. */
  private static final double EXPECTED_MS = 3_000;

  /** Five seconds of standstill, and the half second between two beats. */
  private static final double LOOP_STILL_MS = 5_500;

  /** What never changes about a member. {@code person} is a {@link Person#digest}. */
  record Identity(int number, String id, String person, String token, int color) {}

  private enum Attendance {
    CONNECTED,
    /** The room has moved, and this page was connected before. */
    EXPECTED,
    /** The link is down, and the seat is held. */
    AWAY
  }

  private final Identity identity;
  private final byte[] tokenBytes;
  private final @Nullable Object[] slots;
  private String name = "";
  private String nameLook = "";
  private boolean nameWasTaken;
  private int team = NO_TEAM;
  private boolean choseTeam;
  private String page = "";
  private long dial;
  private boolean hasLoop;
  private Presence presence = Presence.VISIBLE;
  private double lastBeat;
  private int rtt;
  private boolean hasBeenWelcomed;
  private Attendance attendance = Attendance.AWAY;
  private double waitEnds;
  private @Nullable Link link;

  Member(Identity identity, int slotCount) {
    this.identity = identity;
    tokenBytes = identity.token().getBytes(StandardCharsets.UTF_8);
    slots = new Object[slotCount];
    if (isBot()) {
      attendance = Attendance.CONNECTED;
      hasLoop = true;
      hasBeenWelcomed = true;
    }
  }

  /** Short, for the wire; never given again in this room. */
  public int number() {
    return identity.number();
  }

  public String id() {
    return identity.id();
  }

  /** The same for all pages of one guest or user. */
  public String person() {
    return identity.person();
  }

  /** What its page resumes with. */
  public String token() {
    return identity.token();
  }

  /** Takes the same time whatever the two have in common. */
  boolean hasToken(byte[] given) {
    return MessageDigest.isEqual(given, tokenBytes);
  }

  int colorIndex() {
    return identity.color();
  }

  public String color() {
    return Colors.of(identity.color());
  }

  /** It has no page and is never away. The authority writes for it. */
  public boolean isBot() {
    return person().equals(BOT);
  }

  public boolean signedIn() {
    return person().startsWith(Person.USER_DIGEST);
  }

  public String name() {
    return name;
  }

  String nameLook() {
    return nameLook;
  }

  void setName(String newName) {
    name = newName;
    nameLook = Names.look(newName);
  }

  /** Its name has a number because another had the one that it wanted. */
  public boolean nameWasTaken() {
    return nameWasTaken;
  }

  void setNameWasTaken(boolean taken) {
    nameWasTaken = taken;
  }

  public int team() {
    return team;
  }

  public boolean choseTeam() {
    return choseTeam;
  }

  public void setTeam(int newTeam, boolean byChoice) {
    team = newTeam;
    choseTeam = byChoice;
  }

  /** Which load of which tab has the seat; empty before the first. */
  public String page() {
    return page;
  }

  long dial() {
    return dial;
  }

  public boolean isAway() {
    return attendance == Attendance.AWAY;
  }

  /** Null unless connected. */
  public @Nullable Link link() {
    return link;
  }

  Presence presence() {
    return presence;
  }

  /** Returns whether the page has come back into view. */
  boolean show(Presence shown, double now) {
    boolean returns = shown == Presence.VISIBLE && presence != Presence.VISIBLE;
    lastBeat = returns ? now : lastBeat;
    presence = shown;
    return returns;
  }

  /** Connected, with the page in view. */
  public boolean isLooking() {
    return link != null && presence == Presence.VISIBLE;
  }

  /** Whether its page steps a game loop, and sends beats to show that it runs. */
  public boolean hasLoop() {
    return hasLoop;
  }

  public void beat(double now) {
    lastBeat = now;
  }

  public boolean loopHasStopped(double now) {
    return hasLoop && now - lastBeat >= LOOP_STILL_MS;
  }

  /** Its page's round trip in milliseconds, or 0 while unknown. */
  public int rtt() {
    return rtt;
  }

  public void setRtt(int ms) {
    rtt = ms;
  }

  public boolean hasBeenWelcomed() {
    return hasBeenWelcomed;
  }

  public void markWelcomed() {
    hasBeenWelcomed = true;
  }

  void connect(Link newLink, Join join, double now) {
    page = join.page();
    dial = join.dial();
    hasLoop = join.loop();
    lastBeat = now;
    attendance = Attendance.CONNECTED;
    link = newLink;
  }

  void disconnect(double now) {
    link = null;
    attendance = Attendance.AWAY;
    waitEnds =
        now + (presence == Presence.HIDDEN ? Limits.HIDDEN_SEAT_HOLD_MS : Limits.SEAT_HOLD_MS);
  }

  /** Its seat is held for the usual time from now, if not longer. */
  void holdFrom(double now) {
    if (isAway()) {
      waitEnds = Math.max(waitEnds, now + Limits.SEAT_HOLD_MS);
    }
  }

  /** True once a hold, or the wait for an expected page, has run out. */
  boolean isOverdue(double now) {
    return attendance != Attendance.CONNECTED && now >= waitEnds;
  }

  /** The same player with a held seat, in a room that has been reopened for another version. */
  Member reseated(double now) {
    Member member = new Member(identity, slots.length);
    member.setName(name);
    member.nameWasTaken = nameWasTaken;
    member.page = page;
    member.dial = dial;
    member.waitEnds = isAway() ? waitEnds : 0;
    member.holdFrom(now);
    return member;
  }

  @Nullable Object slot(int index) {
    return slots[index];
  }

  void fillSlot(int index, @Nullable Object value) {
    slots[index] = value;
  }

  void writeTo(WireWriter out) {
    out.writeUint(number());
    out.writeString(id());
    out.writeString(person());
    out.writeString(token());
    out.writeUint(colorIndex());
    out.writeString(name);
    out.writeInt(team);
    out.writeFlag(choseTeam);
    out.writeString(page);
    out.writeUint(dial);
    out.writeFlag(hasLoop);
    out.writeFlag(presence == Presence.HIDDEN);
    out.writeFlag(isAway());
    out.writeTime(waitEnds);
  }

  static Member read(WireReader in, int slotCount, double now) {
    Identity identity =
        new Identity(
            in.readSmall(), in.readString(), in.readString(), in.readString(), in.readSmall());
    Member member = new Member(identity, slotCount);
    member.hasBeenWelcomed = true;
    member.setName(in.readString());
    member.setTeam((int) in.readInt(), in.readFlag());
    member.page = in.readString();
    member.dial = in.readUint();
    member.hasLoop = in.readFlag();
    member.presence = in.readFlag() ? Presence.HIDDEN : Presence.VISIBLE;
    Attendance ofPerson = in.readFlag() ? Attendance.AWAY : Attendance.EXPECTED;
    member.attendance = member.isBot() ? Attendance.CONNECTED : ofPerson;
    double holdEnds = in.readTime();
    member.waitEnds = member.isAway() ? holdEnds : now + EXPECTED_MS;
    // Time in which no node ran the room must not use up a hold.
    member.holdFrom(now);
    return member;
  }
}
