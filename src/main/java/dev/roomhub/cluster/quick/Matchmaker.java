package dev.roomhub.cluster.quick;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Digests;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Selectables;
import dev.roomhub.room.replication.Vacancy;
import dev.roomhub.state.ObjectValue;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's side of quick match. For each game it has one {@link Visit} to the cluster's {@link
 * Places} under way at most, and whatever comes up meanwhile goes with the next. Runs on the
 * control context.
 */
public final class Matchmaker {
  /** Repeating them also mends what the map has lost. */
  private static final long REPEAT_OFFERS_MS = 2_000;

  /** Between two visits, so that a crowd makes them larger and not more frequent. */
  private static final long REST_MS = 10;

  private static final long REST_AFTER_FAILURE_MS = 100;
  private static final int MOST_ASKS_IN_A_VISIT = 1_024;
  private static final int MOST_WAITING = 8_192;

  /**
   * A place that is held for one player.
   *
   * @param opening null if the room is there already
   */
  public record Reservation(String code, @Nullable Opening opening) {}

  /** Where, and with which settings, the first to come makes the room. */
  public record Opening(String node, ObjectValue settings) {}

  private record Waiting(Ask ask, Promise<Place> answer) {}

  private static final class Game {
    final OwnOffers offers = new OwnOffers();
    final Queue<Waiting> waiting = new ArrayDeque<>();
    final List<Visit.Arrival> arrivals = new ArrayList<>();
    boolean hasNews;
    boolean visiting;
  }

  private final HazelcastInstance hazelcast;
  private final IMap<String, byte[]> placesByGame;
  private final Context control;
  private final Membership membership;
  private final Map<String, Game> games = new HashMap<>();
  private int unanswered;

  public Matchmaker(HazelcastInstance hazelcast, Context control, Membership membership) {
    this.hazelcast = hazelcast;
    this.control = control;
    this.membership = membership;
    placesByGame = hazelcast.getMap("roomhub.places");
  }

  public void start() {
    control
        .owner()
        .setPeriodic(REPEAT_OFFERS_MS, id -> List.copyOf(games.keySet()).forEach(this::tell));
  }

  /**
   * Holds a place for a quick join. Fails with a {@link Refusal} unless another try may help.
   *
   * @param passed rooms that have turned this player away, or have ended
   * @param spare the code for a new room
   * @param home the node for a new room
   */
  public Future<Reservation> reserve(Join join, Set<String> passed, String spare, String home) {
    if (!HazelcastSetup.allKnowQuickMatch(hazelcast)) {
      return busy("There is no quick match while the hub is being upgraded. Try again soon.");
    }
    if (unanswered >= MOST_WAITING) {
      return busy("Too many are asking for a match. Try again in a moment.");
    }
    Selectables declared = join.spec().settings();
    ObjectValue wanted = Objects.requireNonNull(join.quick());
    List<Integer> settings = declared.indexesOf(declared.patched(declared.initial(), wanted));
    var ask =
        new Ask(
            ticketOf(join),
            declared.indexesOf(wanted),
            Stream.concat(passed.stream(), Stream.ofNullable(join.leaving())).toList(),
            new Offer(spare, join.spec().matchSize(), false, settings),
            home);
    Promise<Place> answer = Promise.promise();
    unanswered++;
    gameOf(join.spec().key()).waiting.add(new Waiting(ask, answer));
    tell(join.spec().key());
    return answer.future().andThen(either -> unanswered--).map(at -> reservation(at, declared));
  }

  private static Reservation reservation(Place place, Selectables declared) {
    Offer room = place.room();
    return new Reservation(
        room.code(),
        place.opening() ? new Opening(place.node(), declared.valuesAt(room.settings())) : null);
  }

  private static Future<Reservation> busy(String reason) {
    return Future.failedFuture(new Refusal(CloseCode.BUSY, reason));
  }

  private static long ticketOf(Join join) {
    return HexFormat.fromHexDigitsToLong(Digests.of(join.person().key() + "\n" + join.page(), 8));
  }

  /**
   * What a room has for those who ask for that game. Any thread may call.
   *
   * @param arrived a quick join that the room has just dealt with
   */
  public void update(
      String game, Ownership room, @Nullable Vacancy vacancy, @Nullable Join arrived) {
    Offer offer = vacancy == null ? null : offerOf(room.code(), vacancy);
    var arrival = arrived == null ? null : new Visit.Arrival(ticketOf(arrived), room.code());
    control.runOnContext(
        v -> {
          Game own = gameOf(game);
          own.offers.set(room, offer);
          if (arrival != null && own.arrivals.size() < Places.MOST_HOLDS) {
            own.arrivals.add(arrival);
          }
          tell(game);
        });
  }

  private static Offer offerOf(String code, Vacancy vacancy) {
    List<Integer> settings = vacancy.spec().settings().indexesOf(vacancy.settings());
    return new Offer(code, vacancy.places(), vacancy.playing(), settings);
  }

  private Game gameOf(String key) {
    return games.computeIfAbsent(key, unknown -> new Game());
  }

  private void tell(String key) {
    Game game = gameOf(key);
    game.hasNews = true;
    if (!game.visiting) {
      visit(key, game);
    }
  }

  private void visit(String key, Game game) {
    List<Waiting> asking = new ArrayList<>();
    while (asking.size() < MOST_ASKS_IN_A_VISIT && !game.waiting.isEmpty()) {
      asking.add(game.waiting.remove());
    }
    var visit =
        new Visit(
            membership.self(),
            List.copyOf(membership.nodes().keySet()),
            membership.clusterTime(),
            game.offers.shown(),
            List.copyOf(game.arrivals),
            asking.stream().map(Waiting::ask).toList());
    game.visiting = true;
    game.hasNews = !game.waiting.isEmpty();
    submit(key, visit)
        .onComplete(
            places -> {
              game.arrivals.subList(0, visit.arrivals().size()).clear();
              rest(key, game, REST_MS);
              for (int i = 0; i < asking.size(); i++) {
                asking.get(i).answer.complete(places.get(i));
              }
            },
            failure -> {
              // With no room to offer, what the map still has of this node runs out by itself.
              game.hasNews |= !game.offers.isEmpty();
              rest(key, game, REST_AFTER_FAILURE_MS);
              asking.forEach(each -> each.answer.fail(failure));
            });
  }

  private Future<List<Place>> submit(String key, Visit visit) {
    if (!HazelcastSetup.allKnowQuickMatch(hazelcast)) {
      return Future.failedFuture("a node is of an earlier release");
    }
    try {
      var answer = placesByGame.submitToKey(key, new Exchange(visit.encode()));
      return Future.fromCompletionStage(answer, control).map(Exchange::placesIn);
    } catch (RuntimeException inactive) {
      return Future.failedFuture(inactive);
    }
  }

  private void rest(String key, Game game, long ms) {
    control
        .owner()
        .setTimer(
            ms,
            id -> {
              game.visiting = false;
              if (game.hasNews) {
                visit(key, game);
              } else if (game.offers.isEmpty()) {
                games.remove(key);
              }
            });
  }
}
