package dev.roomhub.cluster.lobby;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.replication.Listing;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;

/**
 * A room's listing, with what it takes to order it and to tell two owners' rows apart. It passes
 * between nodes as JSON, so a change to its fields or to {@link Listing}'s needs a new {@link
 * #FORMAT}, unless the field is written only for specs whose keys no earlier release arrives at.
 */
public record ListRow(Listing listing, long born, long epoch) {
  /** Part of each published key, so that nodes never read rows that they do not understand. */
  static final int FORMAT = 1;

  private static final int MAX_ROWS = 50;

  /** Of all rows together. A game with very long settings gets a shorter list. */
  private static final int MAX_SETTINGS_CHARACTERS = 16 * 1024;

  private static final Comparator<ListRow> BEST_FIRST =
      Comparator.comparing((ListRow row) -> row.listing.full())
          .thenComparing(row -> row.listing.started())
          .thenComparingInt(row -> -row.listing.players())
          .thenComparingLong(row -> -row.born);

  /** A row as pages get it, written once for all who ask. */
  public record Rendered(String code, boolean full, boolean idle, String json) {
    /** The same row for someone who is in that room. */
    public String ownJson() {
      return "{\"you\":true," + json.substring(1);
    }
  }

  /** Each room once, as its latest owner has it. */
  static List<ListRow> best(Collection<ListRow> rows) {
    Map<String, ListRow> byCode = new HashMap<>();
    BinaryOperator<ListRow> later = BinaryOperator.maxBy(Comparator.comparingLong(ListRow::epoch));
    rows.forEach(row -> byCode.merge(row.listing.code(), row, later));
    List<ListRow> best = new ArrayList<>();
    int characters = 0;
    for (ListRow row : byCode.values().stream().sorted(BEST_FIRST).limit(MAX_ROWS).toList()) {
      characters += Objects.requireNonNullElse(row.listing.settings(), "").length();
      if (characters > MAX_SETTINGS_CHARACTERS) {
        break;
      }
      best.add(row);
    }
    return best;
  }

  Rendered rendered() {
    ObjectNode row =
        Json.MAPPER
            .createObjectNode()
            .put("code", listing.code())
            .put("host", listing.host())
            .put("players", listing.players())
            .put("away", listing.away())
            .put("max", listing.max())
            .put("started", listing.started())
            .put("match", listing.match())
            .put("ping", listing.ping())
            .put("slowed", listing.slowed())
            .put("full", listing.full());
    if (listing.settings() != null) {
      row.putRawValue("settings", new RawValue(listing.settings()));
    }
    return new Rendered(listing.code(), listing.full(), listing.idle(), row.toString());
  }

  static String encode(List<ListRow> rows) {
    try {
      return Json.MAPPER.writeValueAsString(rows);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<ListRow> decode(String json) {
    try {
      return List.of(Json.MAPPER.readValue(json, ListRow[].class));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
