package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.quick.Matchmaker;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.replication.Vacancy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the {@link Matchmaker} of one room's free places, and of who came for one. */
final class VacancyWatch {
  private final Ownership room;
  private final Matchmaker matchmaker;
  private @Nullable Vacancy told;

  VacancyWatch(Ownership room, Matchmaker matchmaker) {
    this.room = room;
    this.matchmaker = matchmaker;
  }

  /** {@code arrived} is the join that has led to this, if one has. */
  void see(@Nullable Vacancy vacancy, @Nullable Join arrived) {
    if (arrived != null && arrived.quick() != null && isFor(arrived, vacancy)) {
      tell(arrived.spec().key(), vacancy, arrived);
    } else if (!Objects.equals(vacancy, told)) {
      tell(Objects.requireNonNull(vacancy == null ? told : vacancy).spec().key(), vacancy, null);
    }
  }

  /** A page can name any room in a join of any game. */
  private static boolean isFor(Join join, @Nullable Vacancy vacancy) {
    return vacancy == null || vacancy.spec().key().equals(join.spec().key());
  }

  private void tell(String game, @Nullable Vacancy vacancy, @Nullable Join arrived) {
    if (told != null && !told.spec().key().equals(game)) {
      matchmaker.update(told.spec().key(), room, null, null);
    }
    told = vacancy;
    matchmaker.update(game, room, vacancy, arrived);
  }
}
