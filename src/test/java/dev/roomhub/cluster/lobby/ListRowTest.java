package dev.roomhub.cluster.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.room.replication.Listing;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ListRowTest {
  private static ListRow row(String code, int players, boolean started, long born, long epoch) {
    return new ListRow(
        new Listing(
            code, "game", "\"Host\"", players, 0, 8, started, 0, 0, false, false, false, null),
        born,
        epoch);
  }

  @Test
  void aPublishedRowHasTheFieldsThatOtherReleasesRead() {
    List<ListRow> rows =
        List.of(
            new ListRow(
                new Listing("ROOM", "key", "Ann", 1, 2, 8, true, 3, 40, false, true, false, null),
                5,
                6));
    String json =
        """
        [{"listing":{"code":"ROOM","specKey":"key","host":"Ann","players":1,"away":2,"max":8,\
        "started":true,"match":3,"ping":40,"slowed":false,"idle":true},"born":5,"epoch":6}]""";

    assertThat(ListRow.encode(rows)).isEqualTo(json);
    assertThat(ListRow.decode(json)).isEqualTo(rows);
  }

  private static ListRow shutRow(String code, String settings) {
    return new ListRow(
        new Listing(code, "game", "Ann", 1, 0, 8, true, 1, 0, false, false, true, settings), 1, 1);
  }

  @Test
  void settingsAndAMatchThatTakesNobodyCrossBetweenNodes() {
    String sent = ListRow.encode(List.of(shutRow("ROOM", "{\"map\":\"ice\"}")));

    assertThat(ListRow.decode(sent).get(0).rendered().json())
        .endsWith("\"full\":true,\"settings\":{\"map\":\"ice\"}}");
  }

  @Test
  void longSettingsMakeAListShorter() {
    String settings = "{\"story\":\"" + "a".repeat(4000) + "\"}";

    assertThat(
            ListRow.best(IntStream.range(0, 50).mapToObj(i -> shutRow("R" + i, settings)).toList()))
        .hasSize(4);
  }

  @Test
  void joinableThenWaitingThenFullestThenNewest() {
    List<ListRow> rows =
        List.of(
            row("full", 8, false, 9, 9),
            row("playing", 7, true, 9, 9),
            row("older", 2, false, 1, 1),
            row("newer", 2, false, 2, 2),
            row("fuller", 3, false, 0, 0));

    assertThat(ListRow.best(rows))
        .extracting(row -> row.listing().code())
        .containsExactly("fuller", "newer", "older", "playing", "full");
  }

  @Test
  void aRoomThatMovedIsListedOnceAsItsNewOwnerHasIt() {
    ListRow moved = row("ROOM", 1, false, 5, 6);

    assertThat(ListRow.best(List.of(moved, row("ROOM", 4, false, 5, 5)))).containsExactly(moved);
  }

  @Test
  void theBestFiftyCrossBetweenNodesUnchanged() {
    List<ListRow> best =
        ListRow.best(IntStream.range(0, 80).mapToObj(i -> row("R" + i, 1, false, i, i)).toList());

    assertThat(best).hasSize(50).allMatch(row -> row.born() >= 30);
    assertThat(ListRow.decode(ListRow.encode(best))).isEqualTo(best);
  }
}
