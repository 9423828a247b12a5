package dev.roomhub.cluster.quick;

import static dev.roomhub.protocol.control.Selectables.MISSING;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.quick.Visit.Arrival;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest {
  private static final int SIZE = 4;
  private static final int ICE = 0;
  private static final int LAVA = 1;

  private byte[] stored = new Places().encode();
  private List<String> living = List.of("a", "b", "c");
  private long now = 1_000_000;
  private int spares;

  /** Everything goes through its bytes, as in the cluster. */
  private List<String> visit(String node, List<Offer> offers, List<Arrival> came, List<Ask> asks) {
    Places places = Places.decode(stored);
    Visit visit = new Visit(node, living, now, offers, came, asks);
    List<Place> given = places.serve(Visit.decode(visit.encode()));
    stored = places.encode();
    return given.stream().map(place -> place.room().code()).toList();
  }

  private void offer(String node, Offer... offers) {
    visit(node, List.of(offers), List.of(), List.of());
  }

  private List<String> serve(Ask... asks) {
    return visit("c", List.of(), List.of(), List.of(asks));
  }

  private Ask ask(long ticket, int map, String... passed) {
    Offer spare = new Offer("NEW" + ++spares, SIZE, false, List.of(Math.max(ICE, map)));
    return new Ask(ticket, List.of(map), List.of(passed), spare, "b");
  }

  private Ask[] anyRoom(long... tickets) {
    return LongStream.of(tickets).mapToObj(ticket -> ask(ticket, MISSING)).toArray(Ask[]::new);
  }

  private static Offer waiting(String code, int free) {
    return new Offer(code, free, false, List.of(ICE));
  }

  @Test
  void waitingBeforePlayingThenTheFullestThenANewRoom() {
    offer("a", new Offer("PLAYS", 1, true, List.of(ICE)), waiting("TWO", 2));
    offer("b", waiting("ONE", 1));

    assertThat(serve(anyRoom(1, 2, 3, 4, 5, 6)))
        .containsExactly("ONE", "TWO", "TWO", "PLAYS", "NEW5", "NEW5");
  }

  @Test
  void aWishIsMetAndOthersFillItsRoom() {
    offer("a", waiting("ICE", 1));

    assertThat(serve(ask(1, LAVA), ask(2, ICE), ask(3, MISSING), ask(4, ICE)))
        .containsExactly("NEW1", "ICE", "NEW1", "NEW4");
  }

  @Test
  void aPageThatAsksAgainKeepsItsOnePlace() {
    offer("a", waiting("ROOM", 2));

    assertThat(serve(anyRoom(1, 1, 2, 1))).containsOnly("ROOM");
  }

  @Test
  void aRoomThatWasPassedIsNotGivenAgainAndItsPlaceIsFree() {
    offer("a", waiting("ROOM", 1));
    serve(anyRoom(1));

    assertThat(serve(ask(1, MISSING, "ROOM"))).containsExactly("NEW2");
    assertThat(serve(anyRoom(2))).containsExactly("ROOM");
  }

  @Test
  void aPlaceThatIsNeverTakenComesFree() {
    offer("a", waiting("ROOM", 1));
    serve(anyRoom(1));
    now += Places.HOLD_MS - 1;
    offer("a", waiting("ROOM", 1));
    assertThat(serve(ask(2, ICE))).containsExactly("NEW2");

    now++;

    assertThat(serve(anyRoom(3))).containsExactly("ROOM");
  }

  @Test
  void aPlaceComesFreeAtOnceWhenItsPlayersNodeDies() {
    offer("a", waiting("ROOM", 1));
    visit("b", List.of(), List.of(), List.of(anyRoom(1)));

    living = List.of("a", "c");

    assertThat(serve(anyRoom(2))).containsExactly("ROOM");
  }

  @Test
  void aLateArrivalInOneRoomLeavesThePlaceInTheNext() {
    offer("a", waiting("FIRST", 1), waiting("NEXT", 1));
    serve(anyRoom(1));
    serve(ask(1, MISSING, "FIRST"));

    visit("a", List.of(waiting("NEXT", 1)), List.of(new Arrival(1, "FIRST")), List.of());

    assertThat(serve(anyRoom(2))).containsExactly("NEW3");
  }

  @Test
  void aDeadNodesRoomsAreGivenToNobody() {
    offer("b", waiting("ROOM", 1));
    assertThat(serve(anyRoom(1, 2))).containsExactly("ROOM", "NEW2");

    living = List.of("a", "c");

    assertThat(serve(anyRoom(1, 2))).containsExactly("NEW3", "NEW3");
  }

  @ParameterizedTest
  @ValueSource(longs = {Places.HOLD_MS, -Places.HOLD_MS})
  void nothingIsLeftOnceNobodyAsksOrOffers(long jump) {
    offer("a", waiting("ROOM", 1));
    serve(anyRoom(1, 2));

    now += jump;
    serve();

    assertThat(stored).isEqualTo(new Places().encode());
  }

  @Test
  void endlessWishesLeaveATableOfBoundedSize() {
    for (int from = 0; from < 2 * Places.MOST_HOLDS; from += 512) {
      serve(IntStream.range(from, from + 512).mapToObj(i -> ask(i, i)).toArray(Ask[]::new));
    }

    assertThat(stored.length).isLessThan(64 * Places.MOST_HOLDS);
  }

  @Test
  void aNodeShowsOnlyItsBestRoomsAndItsLatest() {
    OwnOffers own = new OwnOffers();
    for (int free = 1; free <= 1_000; free++) {
      own.set(new Ownership("R" + free, 0, 0, 0, 0), waiting("R" + free, free));
    }
    own.set(new Ownership("R1", 0, 0, 0, 0), null);

    assertThat(own.shown())
        .hasSize(OwnOffers.BEST_SHOWN + OwnOffers.LATEST_SHOWN)
        .startsWith(waiting("R2", 2))
        .contains(waiting("R1000", 1_000));
  }

  /** Players reach their rooms, and the rooms' node tells of it, in any order. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aCrowdFillsEveryRoomButTheLast(int seed) {
    Random random = new Random(seed);
    List<String> given = new ArrayList<>();
    List<Arrival> onTheWay = new ArrayList<>();
    Map<String, Integer> inRoom = new HashMap<>();
    while (given.size() < 501) {
      long ticket = given.size();
      given.addAll(serve(anyRoom(ticket)));
      onTheWay.add(new Arrival(ticket, given.get(given.size() - 1)));
      List<Arrival> came = new ArrayList<>();
      while (!onTheWay.isEmpty() && random.nextInt(20) < onTheWay.size()) {
        came.add(onTheWay.remove(random.nextInt(onTheWay.size())));
      }
      came.forEach(arrival -> inRoom.merge(arrival.code(), 1, Integer::sum));
      inRoom.values().removeIf(players -> players == SIZE);
      List<Offer> offers = new ArrayList<>();
      inRoom.forEach((code, players) -> offers.add(waiting(code, SIZE - players)));
      visit("b", offers, came, List.of());
    }

    assertThat(given.stream().collect(groupingBy(code -> code, counting())).values())
        .hasSize(126)
        .containsOnly(1L, (long) SIZE);
  }

  @Test
  void aVisitAndTheTableHaveTheBytesThatOtherReleasesRead() {
    List<Offer> offers = List.of(waiting("R", 1));
    List<Arrival> came = List.of(new Arrival(7, "R"));
    List<Ask> asks = List.of(ask(9, LAVA, "P"));

    visit("a", offers, came, asks);

    assertThat(HexFormat.of().formatHex(new Visit("a", living, now, offers, came, asks).encode()))
        .isEqualTo(
            """
            00000001610000000300000001610000000162000000016300000000000f42400000000100000001\
            52000000010000000001000000000000000100000000000000070000000152000000010000000000\
            0000090000000100000001000000010000000150000000044e455731000000040000000001000000\
            010000000162""");
    assertThat(HexFormat.of().formatHex(stored))
        .isEqualTo(
            """
            00000001000000016100000000000f42400000000100000001520000000100000000010000000000\
            000001000000044e4557310000000400000000010000000100000001620100000001000000000000\
            0009000000044e4557310000006100000000000f4240""");
  }
}
