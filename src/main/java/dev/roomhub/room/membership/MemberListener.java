package dev.roomhub.room.membership;

import dev.roomhub.protocol.control.Join;

/** A part that follows members' comings and goings. It must not change who is in. */
public interface MemberListener {
  /** The member is new in this room. */
  default void joined(Member member) {}

  /** It has a new link: after a join, a reload, or a resume of the same page. */
  default void connected(Member member, Link link, Join join) {}

  /** Its link is gone, and its seat is held. */
  default void dropped(Member member) {}

  /** It is about to leave; nothing has changed yet. */
  default void leaving(Member leaver, double now) {}

  /** It is off the roster. */
  default void left(Member member, double now) {}
}
