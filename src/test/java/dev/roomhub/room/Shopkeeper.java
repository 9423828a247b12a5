package dev.roomhub.room;

import static dev.roomhub.state.Values.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.state.Values;

/**
 * A referee for one person, which earns and spends when the test says, and counts both in shared
 * state.
 */
final class Shopkeeper implements RefereeRules, RefereeRules.Run {
  boolean inTurn;
  private final Table table;
  private String person;
  private String player;
  private String lease = "";
  private int coins;
  private int earned;
  private int spent;
  private int match;

  Shopkeeper(Table table) {
    this.table = table;
  }

  @Override
  public void turn(byte[] turn) {
    inTurn = true;
    WireReader in = WireReader.ofSnapshot(turn);
    in.readFloat();
    while (in.hasMore()) {
      if (in.readFlag()) {
        read(Json.parse(in.readString()));
      } else {
        read(WireReader.ofSnapshot(in.readBytes()));
      }
    }
  }

  private void read(WireReader message) {
    if (message.readByte() == MessageType.COPY) {
      Mirror copy = new Mirror();
      copy.read(message);
      earned = (int) copy.of(Mirror.SHARED).number("earned", 0);
      spent = (int) copy.of(Mirror.SHARED).number("spent", 0);
      lease = "unreachable";
    }
  }

  private void read(JsonNode message) {
    match = message.path("match").asInt(match);
    lease = message.path("lease").asText(lease);
    for (var each : message.path("persons").properties()) {
      player = each.getKey();
      person = each.getValue().asText();
    }
    if (message.has("data")) {
      coins = Json.parse(message.get("data").asText()).path("coins").asInt();
    }
  }

  /** Ends the turn. As an action would, it spends only under the lease, and else asks for that. */
  void answer(boolean earns, boolean spends) {
    WireWriter out = new WireWriter();
    out.writeFlag(true);
    if (match > 0 && earns) {
      earned++;
      coins++;
      String score =
          "{'score': {'board': 'earned', 'keep': 'sum', 'reset': 'never', 'player': '%s', 'value': 1, 'at': 1}}";
      send(out, write().setAll((ObjectNode) Values.json(score.formatted(player))));
      change(out, "{}", 1, true);
    }
    if (match > 0 && spends && !lease.equals("held")) {
      send(out, Json.message("want").put("person", person));
    } else if (match > 0 && spends && coins > 0) {
      spent++;
      change(out, "{\"coins\": " + coins + "}", --coins, false);
    }
    if (match > 0) {
      WireWriter write = new WireWriter();
      write.writeRaw(new byte[] {MessageType.WRITE, (byte) match, 1, (byte) 0x81});
      write.writeTime(table.now);
      DeltaEncoder.writeWhole(
          write, object("{'earned': %d, 'spent': %d}".formatted(earned, spent)));
      out.writeFlag(false);
      out.writeBytes(write.toBytes());
    }
    inTurn = false;
    table.room.refereeAnswered(out.toBytes(), table.now);
  }

  private ObjectNode write() {
    return Json.message("write").put("match", match);
  }

  private void change(WireWriter out, String before, int after, boolean gain) {
    ObjectNode write = write();
    ObjectNode change = write.putObject("change").put("person", person).put("gain", gain);
    change.put("before", before).put("patch", "{\"coins\": " + after + "}");
    send(out, write);
  }

  private static void send(WireWriter out, JsonNode message) {
    out.writeByte(2);
    out.writeString(message.toString());
  }

  String person() {
    return person;
  }

  int earned() {
    return earned;
  }

  int spent() {
    return spent;
  }

  @Override
  public Run begin() {
    inTurn = false;
    return this;
  }

  @Override
  public void end() {
    inTurn = false;
  }

  @Override
  public Keeps keeps() {
    return Keeps.PROFILES;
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
  public RefereeRules successor() {
    return null;
  }
}
