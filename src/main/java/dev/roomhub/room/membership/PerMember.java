package dev.roomhub.room.membership;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One value for each member, which only the part that holds this can reach. The values lie with
 * their member, so they cost no hash look-up and go when it does. See {@link Roster#perMember}.
 */
public final class PerMember<T extends @Nullable Object> {
  private final int index;
  private final Function<Member, T> initial;

  PerMember(int index, Function<Member, T> initial) {
    this.index = index;
    this.initial = initial;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only set() fills the slot, and so with a T.
  public T of(Member member) {
    return (T) member.slot(index);
  }

  public void set(Member member, T value) {
    member.fillSlot(index, value);
  }

  /** Back to what a new member has. */
  public void reset(Member member) {
    set(member, initial.apply(member));
  }
}
