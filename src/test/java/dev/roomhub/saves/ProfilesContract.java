package dev.roomhub.saves;

import static dev.roomhub.progress.NotStored.Reason.FULL;
import static dev.roomhub.progress.NotStored.Reason.TOO_LARGE;
import static dev.roomhub.saves.ProgressCalls.assertRefused;
import static dev.roomhub.saves.ProgressCalls.json;
import static dev.roomhub.saves.ProgressCalls.reward;
import static dev.roomhub.saves.ProgressCalls.writing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.progress.MergePatch;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What every database must do with a page's writes to its profile. */
interface ProfilesContract extends ProgressCalls {
  @Test
  default void patchesMergeInOrderIntoOnePersonsProfileInOneNamespace() {
    assertThat(profile("ann")).isEqualTo(ObjectValue.EMPTY);

    patch("ann", "{'a':{'b':1,'c':2},'d':[1]}");
    int bytes = patch("ann", "{'a':{'b':null}}", "{'d':null}", "{'d':{'e':0.5}}");

    reopen(Long.MAX_VALUE);
    String expected = "{'a':{'c':2},'d':{'e':0.5}}";
    assertThat(profile("ann")).isEqualTo(json(expected));
    assertThat(bytes).isEqualTo(expected.length());
    assertThat(profile("Ann")).isEqualTo(ObjectValue.EMPTY);
    assertThat(store().profile("tag", "ann").join()).isEqualTo(ObjectValue.EMPTY);
  }

  @Test
  default void anyTextAndTheDeepestNestingAreStored() {
    store().patch(GAME, "ann", List.of(deepWith("\0 \\u0000 \ud83d é😀 \ude00'); --"))).join();

    assertThat(profile("ann")).isEqualTo(deepWith("\0 \\u0000 \ufffd é😀 \ufffd'); --"));
  }

  private static ObjectValue deepWith(String text) {
    return MergePatch.apply(
        json("{'a':".repeat(32) + "1e-7" + "}".repeat(32)),
        ObjectValue.of(Map.of(text, new Value.Text(text))));
  }

  @Test
  default void aPageMayNotGrowItsProfilePast64KbOfRealJson() {
    assertThat(patch("ann", "{'a':'" + "x".repeat(65_528) + "'}")).isEqualTo(65_536);
    assertRefused(() -> patch("ann", "{'b':1}"), TOO_LARGE);

    String fractions = "{'a':[" + "0.123456789,".repeat(6_000) + "1]}";
    assertRefused(() -> patch("bo", "{'first':1}", fractions), TOO_LARGE);
    assertThat(profile("bo")).isEqualTo(ObjectValue.EMPTY);
  }

  @Test
  default void profilesShareTheLimitWithSavesAndOnlyAPagesGrowthIsRefused() throws SQLException {
    reopen(1_040);
    save(new Saves.Key(GAME, "main", "ann"), "12345678");
    patch("ann", "{'a':10}");
    assertThat(used()).isEqualTo(1_040);

    assertRefused(() -> patch("ann", "{'a':100}"), FULL);
    assertRefused(() -> patch("bo", "{'a':1}"), FULL);
    patch("ann", "{'a':99}");
    patch("ann", "{'a':null}");
    assertThat(used()).isEqualTo(520);
    assertThat(write("room").full()).isFalse();

    assertThat(write("room", reward(1, List.of("ann", "bo"))).full()).isTrue();
    assertThat(profile("bo")).isEqualTo(json("{'coins':1}"));
    assertThat(used()).as("board rows count").isGreaterThan(520 + 2 * (512 + 11));
    patch("bo", "{'coins':2}");
  }

  @Test
  default void theManualsRecountGivesTheTotalThatWasKept() throws Exception {
    save(new Saves.Key(GAME, "main", "ann"), "\"é\"");
    patch("cy", "{'a':'😀'}");
    write("room", reward(1, List.of("ann", "bo")));
    store().adopt(GAME, "ann", "user-ann").join();
    long kept = used();
    String manual = Files.readString(Path.of("docs/security.md"));
    int start = manual.indexOf("UPDATE roomhub_usage");

    try (Connection connection = DriverManager.getConnection(url())) {
      Sql.update(connection, manual.substring(start, manual.indexOf(';', start)));
    }

    assertThat(used()).isEqualTo(kept);
  }

  @Test
  default void readsGoOnWhileWritersWait() throws SQLException {
    write("room", reward(1, List.of("ann")));
    List<CompletableFuture<?>> waiting = new ArrayList<>();
    try (Connection other = DriverManager.getConnection(url())) {
      blockWriters(other);
      for (int i = 0; i < 8; i++) {
        waiting.add(store().sync(writing("r" + i, List.of(reward(1, List.of("ann"))))));
        waiting.add(store().patch(GAME, "p" + i, List.of(json("{'a':1}"))));
      }

      assertThat(profile("ann")).isEqualTo(json("{'coins':1}"));
      assertThat(wins("ann")).isEqualTo(1);
      store().adopt(GAME, "bo", "user-bo").join();
      assertThat(waiting).noneMatch(CompletableFuture::isDone);
    }
  }
}
