package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.Limits;
import java.util.Objects;
import java.util.Set;

/**
 * Which game a room is for, and the options that the hub enforces in it.
 *
 * @param countdown in seconds
 * @param view the radius within which a page is sent players and things; 0 sends it all
 * @param rate frames a second
 * @param input the fields of a page's input to the rules
 * @param bots up to how many players bots fill a match. A client with no rules for them need not
 *     say, so it is part of neither {@code json} nor {@code key}.
 * @param json what {@link #parse} turns into this spec again
 * @param key equal for exactly those who can share a room
 */
public record Spec(
    String namespace,
    String version,
    String slot,
    int max,
    int min,
    int teams,
    int seats,
    boolean cup,
    double countdown,
    boolean dropIn,
    double view,
    boolean predict,
    int rate,
    PlayerFields player,
    PlayerFields input,
    Selectables settings,
    Selectables choices,
    boolean lateJoin,
    int bots,
    String json,
    String key) {
  public static final int STANDARD_RATE = 20;

  private static final Set<Integer> RATES = Set.of(10, STANDARD_RATE, 30, 60);

  /** The frame period: how often a room is ticked, and sends to its fastest readers. */
  public double frameMs() {
    return 1000.0 / rate;
  }

  /** An open world for more players than any other room holds. No page of 0.1.0 can be in one. */
  public boolean isWide() {
    return max > Limits.DROP_IN_PLAYERS;
  }

  /** How many play in a full match, or enter a full cup. */
  public int matchSize() {
    return seats > 0 && !cup ? seats : max;
  }

  public static Spec parse(JsonNode node) {
    JsonFields given = new JsonFields(node);
    String namespace = given.label("namespace", 1);
    String version = Objects.requireNonNullElse(given.optionalLabel("version"), "1");
    String slot = Objects.requireNonNullElse(given.optionalLabel("slot"), "main");
    int max = given.integer("max", 1, Integer.MAX_VALUE, 8);
    boolean dropIn = given.flag("dropIn");
    double view = given.number("view", 0, 1e9);
    int mostWithDropIn = view > 0 ? Limits.OPEN_WORLD_PLAYERS : Limits.DROP_IN_PLAYERS;
    if (max > (dropIn ? mostWithDropIn : Limits.PLAYERS)) {
      throw Refusal.overLimit(
          "a room holds at most 64 players, 256 with dropIn, or 1,000 with dropIn and a view");
    }
    boolean cup = given.flag("cup");
    int seats = cup ? 2 : given.integer("seats", 0, max, 0);
    int min = Math.max(cup ? 2 : 1, given.integer("min", 1, max, seats));
    int teams = given.integer("teams", 0, 16, 0);
    double countdown = given.number("countdown", 0, 60);
    boolean predict = given.flag("predict");
    if (dropIn && seats > 0) {
      throw Refusal.malformed("a drop-in room has neither seats nor a cup");
    }
    int rate = given.integer("rate", 0, 1000, STANDARD_RATE);
    if (!RATES.contains(rate)) {
      throw JsonFields.wrong("rate", "10, 20, 30 or 60");
    }
    JsonNode declared = given.object("player");
    PlayerFields player = new PlayerFields(declared);
    JsonNode declaredInput = given.object("input");
    PlayerFields input = new PlayerFields(declaredInput);

    Selectables settings = new Selectables(given.object("settings"));
    Selectables choices = new Selectables(given.object("choices"));
    boolean lateJoin = given.flag("lateJoin", true);
    if (dropIn && !lateJoin) {
      throw Refusal.malformed("a drop-in room takes players at any time");
    }

    ObjectNode plain = Json.MAPPER.createObjectNode();
    plain.put("namespace", namespace).put("version", version).put("slot", slot);
    plain.put("max", max).put("min", Math.min(min, max)).put("teams", teams).put("seats", seats);
    plain.put("cup", cup).put("countdown", countdown);
    plain.put("dropIn", dropIn).put("view", view).put("predict", predict);
    // Stored rooms have keys without these, so their defaults are left out.
    if (rate != STANDARD_RATE) {
      plain.put("rate", rate);
    }
    if (!declaredInput.isEmpty()) {
      plain.put("input", input.canonical());
    }
    if (!settings.isEmpty()) {
      plain.set("settings", settings.canonical());
    }
    if (!choices.isEmpty()) {
      plain.set("choices", choices.canonical());
    }
    if (!lateJoin) {
      plain.put("lateJoin", false);
    }
    String key = Digests.of(plain + player.canonical(), 16);
    plain.set("player", declared);
    if (!declaredInput.isEmpty()) {
      plain.set("input", declaredInput);
    }
    return new Spec(
        namespace,
        version,
        slot,
        max,
        min,
        teams,
        seats,
        cup,
        countdown,
        dropIn,
        view,
        predict,
        rate,
        player,
        input,
        settings,
        choices,
        lateJoin,
        given.integer("bots", 0, max, 0),
        plain.toString(),
        key);
  }
}
