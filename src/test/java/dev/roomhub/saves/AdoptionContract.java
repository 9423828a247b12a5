package dev.roomhub.saves;

import static dev.roomhub.progress.Sync.Lease.TAKE_IF_FREE;
import static dev.roomhub.saves.ProgressCalls.json;
import static dev.roomhub.saves.ProgressCalls.reward;
import static dev.roomhub.saves.ProgressCalls.win;
import static dev.roomhub.saves.Saves.Outcome.SUPERSEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomhub.progress.Entry;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What every database must do with a first sign-in. */
interface AdoptionContract extends ProgressCalls {
  @Test
  default void aFirstSignInMovesAllOfOneNamespaceAndEndsOlderClaims() throws SQLException {
    Saves saves = storage().saves();
    Saves.Key guests = new Saves.Key(GAME, "main", "ann");
    Saves.Key users = new Saves.Key(GAME, "main", "user-ann");
    long guestsClaim = save(guests, "1");
    save(new Saves.Key(GAME, "hard", "ann"), "22");
    save(new Saves.Key("tag", "main", "ann"), "333");
    saves.claim(users).join();
    long usersClaim = saves.claim(users).join().number();
    write("room", reward(1, List.of("ann")));
    lease("a", 1, "ann", TAKE_IF_FREE);
    lease("b", 1, "user-ann", TAKE_IF_FREE);
    List<String> wanted = new CopyOnWriteArrayList<>();
    store().watch("a", wanted::add);
    store().watch("b", wanted::add);
    long usedBefore = used();

    store().adopt(GAME, "ann", "user-ann").join();

    await().atMost(SOON).until(() -> wanted.containsAll(List.of("ann", "user-ann")));
    assertThat(profile("user-ann")).isEqualTo(json("{'coins':1}"));
    assertThat(profile("ann")).isEqualTo(ObjectValue.EMPTY);
    assertThat(List.of(wins("user-ann"), wins("ann"))).containsExactly(1.0, 0.0);
    assertThat(saves.write(guests, guestsClaim, 1, "9", "7").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.write(users, usersClaim, 1, "9", "7").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.claim(guests).join()).isEqualTo(new Saves.Claim(guestsClaim + 2, null));
    assertThat(saves.claim(users).join())
        .isEqualTo(new Saves.Claim(usersClaim + 2, new Saves.Saved("1", "7")));
    assertThat(saves.claim(new Saves.Key(GAME, "hard", "user-ann")).join().saved().json())
        .isEqualTo("22");
    assertThat(saves.peek(new Saves.Key("tag", "main", "ann")).join()).isPresent();
    assertThat(used()).as("one new row").isEqualTo(usedBefore + 512);
  }

  @Test
  default void aUserWhoHasAProfileASaveOrARowTakesNothing() {
    patch("ann", "{'coins':3}");
    patch("user-profile", "{'a':1}");
    save(new Saves.Key(GAME, "other", "user-save"), "1");
    write("room", new Entry(1, List.of(), List.of(win("user-row"))));

    for (String user : List.of("user-profile", "user-save", "user-row")) {
      store().adopt(GAME, "ann", user).join();
    }

    assertThat(profile("ann")).isEqualTo(json("{'coins':3}"));
  }

  @Test
  default void ofSignInsAtOnceEachGuestGoesWholeToOneUser() {
    List<String> guests = List.of("g0", "g1", "g2");
    List<String> users = List.of("user-0", "user-1", "user-2");
    for (String guest : guests) {
      patch(guest, "{'from':'" + guest + "'}");
      save(new Saves.Key(GAME, "main", guest), guest);
    }
    try (Storage other = Storage.open(url(), Long.MAX_VALUE)) {
      List<CompletableFuture<?>> moves = new ArrayList<>();
      for (String guest : guests) {
        for (String user : users) {
          moves.add(store().adopt(GAME, guest, user));
          moves.add(other.progress().adopt(GAME, guest, user));
        }
      }
      moves.forEach(CompletableFuture::join);
    }

    List<String> from = users.stream().map(user -> profile(user).text("from")).toList();
    assertThat(from).containsExactlyInAnyOrderElementsOf(guests);
    assertThat(users)
        .map(
            user ->
                storage().saves().claim(new Saves.Key(GAME, "main", user)).join().saved().json())
        .isEqualTo(from);
  }

  @Test
  default void aSignInThatFailsHalfwayMovesNothing() throws SQLException {
    Saves.Key guests = new Saves.Key(GAME, "main", "ann");
    save(guests, "1");
    patch("ann", "{'coins':3}");
    try (Connection connection = DriverManager.getConnection(url())) {
      Sql.update(connection, "DROP TABLE roomhub_usage");
    }

    assertThatThrownBy(store().adopt(GAME, "ann", "user-ann")::join)
        .hasCauseInstanceOf(DatabaseException.class);

    assertThat(profile("ann")).isEqualTo(json("{'coins':3}"));
    assertThat(storage().saves().peek(guests).join()).isPresent();
  }
}
