package dev.roomhub.room;

import dev.roomhub.room.authority.RefereeRules;
import org.jspecify.annotations.Nullable;

/** Stands for the rules of a version that is gone, in a room that is restored only to be closed. */
final class RetiredRules implements RefereeRules {
  @Override
  public Run begin() {
    throw new IllegalStateException("A closing room runs no rules");
  }

  @Override
  public Keeps keeps() {
    return Keeps.NOTHING;
  }

  @Override
  public int bots() {
    return 0;
  }

  @Override
  public long bytesForARoom() {
    return 0;
  }

  @Override
  public @Nullable RefereeRules successor() {
    return null;
  }
}
