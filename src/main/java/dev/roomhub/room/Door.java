package dev.roomhub.room;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Presence;
import org.jspecify.annotations.Nullable;

/** Members' comings and goings: joins, resumes, drops, leaves, and holds that run out. */
final class Door {
  private final RoomParts room;
  private final LinkTable byLink = new LinkTable();
  private final Effort newcomers = new Effort(8);

  Door(RoomParts room) {
    this.room = room;
  }

  @Nullable Member memberOn(long link) {
    return byLink.get(link);
  }

  /**
   * Seats a page. Nothing waits between the check for space and taking it.
   *
   * @throws Refusal when it cannot come in
   */
  void enter(long link, Join join, double now) {
    Member known = room.roster.provenBy(join);
    // A member pays for its own returns, so that they cannot keep anybody else out.
    boolean mayCopy =
        known == null
            ? join.resume() || newcomers.allowsCopy(room.footprint, room.tickedMs)
            : known.effort.allowsCopy(room.footprint, room.tickedMs);
    if (!mayCopy) {
      throw new Refusal(CloseCode.BUSY, "Over the limit: too many joins to this room at once.");
    }
    Member member = room.roster.placeFor(join);
    boolean isNew = member.page.isEmpty();
    boolean samePage = member.page.equals(join.page());
    if (!join.resume()
        || (member.presence != Presence.VISIBLE && join.presence() == Presence.VISIBLE)) {
      room.idleness.activity(now);
    }
    close(
        member, samePage ? new Refusal(CloseCode.MOVED, "A newer link.") : Roster.replaced(), now);
    long seatVersion = join.resume() ? 0 : room.changes.arrival();
    member.connect(new Reader(link, join.div(), room.world.newSight(), seatVersion), join, now);
    name(member, join);
    byLink.add(link, member);
    if (isNew) {
      room.leadership.joined(member);
      room.match.joined(member);
    }
    if (room.duty.isHost(member)) {
      room.actions.recall();
    }
    if (join.resume()) {
      room.changes.urgentNews();
    } else {
      room.duty.reloaded(member);
    }
  }

  /**
   * A signed-in player is called what the latest token says, and by a nickname if it says nothing.
   */
  private void name(Member member, Join join) {
    if (member.signedIn() && join.name().isEmpty()) {
      room.roster.nickname(member);
    } else if (member.signedIn() || !join.resume()) {
      room.roster.name(member, join.name());
    }
  }

  /** The member's link is gone; the seat is held. */
  void drop(Member member, double now) {
    Reader reader = member.reader();
    if (reader != null) {
      byLink.remove(reader.link);
    }
    member.disconnect(now);
    if (room.duty.isHost(member)) {
      room.state.shared.comeToRest();
    }
    room.changes.news();
  }

  /** Closes the member's link, if there is one, and holds the seat. */
  void close(Member member, Refusal why, double now) {
    Reader reader = member.reader();
    if (reader != null) {
      drop(member, now);
      room.output.close(reader.link, why.code(), why.reason());
    }
  }

  void remove(Member member, Refusal why, double now) {
    room.frames.flush(now);
    close(member, why, now);
    room.roster.remove(member);
    room.leadership.left(member);
    room.duty.left(member);
    room.actions.left();
    room.match.left(member, now);
    room.world.bequeath(member, now);
    room.changes.event();
  }

  void endOverdueHolds(double now) {
    Member overdue;
    while ((overdue = room.roster.find(member -> member.isOverdue(now))) != null) {
      if (overdue.isAway()) {
        remove(overdue, left(), now);
      } else {
        drop(overdue, now);
      }
    }
  }

  void closeAll(Refusal why, double now) {
    byLink.members().forEach(member -> close(member, why, now));
  }

  static Refusal left() {
    return new Refusal(CloseCode.LEFT, "You left the room.");
  }
}
