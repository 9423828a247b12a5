package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A client of docs/protocol.md, without time or easing. */
final class Page {
  record Input(int member, long number, long lag, Value values) {}

  /** Those that it has been handed as host. */
  final List<Input> inputs = new ArrayList<>();

  /** An action and, once it has come, its verdict. */
  static final class Action {
    String name;
    int match;
    Verdict verdict;
  }

  final ObjectNode room = Json.MAPPER.createObjectNode();
  final Map<Integer, JsonNode> players = new TreeMap<>();
  final Map<Long, JsonNode> answers = new HashMap<>();
  final List<Integer> rates = new ArrayList<>();
  double frameGap;
  Table.Socket socket;

  /** Runs after each message. */
  Runnable onMessage = () -> {};

  Table.Closed closed;
  JsonNode otherGame;
  Mirror mirror = new Mirror();
  Hosting hosting;
  ObjectValue mine;
  int number;
  String token;
  String spec;
  String name = "";
  String alsoInJoin = "{}";
  final List<String> results = new ArrayList<>();
  boolean loop;
  boolean online;
  boolean ignoresCalls;
  int callBytes;
  int frames;
  int bytes;
  int roomMessages;

  private final Table table;
  private final String person;
  private final TreeMap<Long, Action> unanswered = new TreeMap<>();
  private final Set<Integer> leavers = new HashSet<>();
  private String presence = "visible";
  private int loads;
  private int dials;
  private boolean welcomed;
  private long nextAction;
  private long answered;
  private long requests;
  private JsonNode welcome;
  private Mirror stagedCopy;
  private byte[] parts = new byte[0];
  private DeltaEncoder encoder;

  Page(Table table, String person) {
    this.table = table;
    this.person = person;
    spec = table.spec;
  }

  /** Opens a socket, whether or not the old one is closed. */
  void dial() {
    socket = table.open(this);
    online = false;
    closed = null;
    parts = new byte[0];
    ObjectNode join = Json.message("join").put("protocol", 1).put("person", person);
    join.put("page", "page " + loads + " of " + table.pages.indexOf(this)).put("dial", ++dials);
    join.put("token", token).put("resume", welcomed).put("loop", loop).put("name", name);
    join.put("presence", presence).put("title", "Test").put("link", "https://games.example/test");
    join.setAll((ObjectNode) Values.json(alsoInJoin));
    socket.up.add(join.set("spec", Values.json(spec)).toString());
  }

  /** Closes the socket; the hub notices when that arrives. */
  void hangUp() {
    if (socket != null) {
      socket.up.add(new Table.Closed(CloseCode.LEFT, ""));
    }
    socket = null;
    online = false;
  }

  void reload() {
    hangUp();
    loads++;
    welcomed = false;
    hosting = null;
    unanswered.clear();
    dial();
  }

  Page secondTab() {
    Page tab = new Page(table, person);
    table.pages.add(tab);
    return tab;
  }

  String id() {
    return players.get(number).get("id").asText();
  }

  String shownName() {
    return players.get(number).get("name").asText();
  }

  long epoch() {
    return room.path("epoch").asLong();
  }

  int match() {
    return room.path("match").asInt();
  }

  ObjectValue shared() {
    return hosting != null ? hosting.shared : mirror.of(Mirror.SHARED);
  }

  void say(String json) {
    send(json.replace('\'', '"'));
  }

  /** Sends a request and returns its id. */
  long ask(String fields) {
    say("{'id': " + ++requests + ", " + fields + "}");
    return requests;
  }

  void show(boolean visible) {
    presence = visible ? "visible" : "hidden";
    say("{'t': 'presence', 'state': '" + presence + "'}");
  }

  long start() {
    return ask("'t': 'start', 'match': " + match());
  }

  /** As the SDK sends it: after the match and epoch that it was made in. */
  long saveFrom(long match, long epoch, String json) {
    WireWriter out = new WireWriter();
    out.writeByte(MessageType.WRITE);
    out.writeUint(match);
    out.writeUint(epoch);
    send(out.toBytes());
    return save(json);
  }

  long save(String json) {
    WireWriter out = new WireWriter();
    out.writeByte(MessageType.SAVE);
    out.writeUint(++requests);
    out.writeValue(Json.toValue(Values.json(json)));
    send(out.toBytes());
    return requests;
  }

  void gameOver(String result) {
    write(
        out -> {
          out.writeByte(6);
          out.writeValue(Values.object(result));
        });
  }

  void move(double x) {
    mine = Values.object("{'x': " + x + "}");
    flush();
  }

  void setShared(String patch) {
    hosting.shared = Values.merge(hosting.shared, patch);
    flush();
  }

  void put(String thing, String fields) {
    write(
        out -> {
          out.writeByte(10);
          out.writeString(thing);
          out.writeTime(table.now);
          out.writeValue(Values.object(fields));
        });
  }

  void remove(String thing) {
    write(
        out -> {
          out.writeByte(11);
          out.writeString(thing);
        });
  }

  Action act(String name) {
    Action action = new Action();
    action.name = name;
    action.match = match();
    unanswered.put(nextAction, action);
    sendAction(nextAction++, action);
    return action;
  }

  /** Sends what this page has written. */
  void flush() {
    if (online) {
      write(
          out -> {
            out.writeByte(0x41);
            out.writeTime(table.now);
            encoder = writeDelta(out, encoder, mine);
            if (hosting != null) {
              hosting.writeTo(out, table.now);
            }
          });
    }
  }

  /** Sends a write of any sections, under the room's epoch even if this page does not host. */
  void write(Consumer<WireWriter> sections) {
    WireWriter out = new WireWriter();
    out.writeByte(MessageType.WRITE);
    out.writeUint(match());
    out.writeUint(room.path("epoch").asLong());
    sections.accept(out);
    send(out.toBytes());
  }

  /** Without an encoder, the whole. Returns the encoder to go on with. */
  static DeltaEncoder writeDelta(WireWriter out, DeltaEncoder encoder, ObjectValue value) {
    if (encoder == null) {
      DeltaEncoder.writeWhole(out, value);
      return DeltaEncoder.tracking(value);
    }
    encoder.write(out, value);
    return encoder;
  }

  void send(Object message) {
    if (online) {
      socket.up.add(message);
    }
  }

  void receive(Object message) {
    if (message instanceof Table.Closed close) {
      closed = close;
      socket = null;
      online = false;
    } else if (message instanceof String text) {
      receiveControl(Json.parse(text));
    } else {
      receiveBinary((byte[]) message);
    }
    onMessage.run();
  }

  private void receiveControl(JsonNode message) {
    switch (message.get("t").asText()) {
      case "welcome" -> welcome = message;
      case "room" -> receiveRoom((ObjectNode) message);
      case "mismatch" -> otherGame = message.get("game");
      case "rate" -> {
        rates.add(message.get("div").asInt());
        frameGap = message.get("every").asDouble();
      }
      default -> answers.put(message.get("id").asLong(), message);
    }
  }

  private void receiveRoom(ObjectNode message) {
    roomMessages++;
    int oldMatch = match();
    JsonNode oldResult = room.path("result");
    long oldEpoch = room.path("epoch").asLong();
    if (message.has("full")) {
      players.clear();
      mirror = stagedCopy;
    }
    room.setAll(message);
    if (message.hasNonNull("result")) {
      results.add(message.at("/result/text").asText());
    }
    message.path("players").forEach(player -> players.put(player.get("n").asInt(), player));
    message
        .path("left")
        .forEach(left -> leavers.add(players.remove(left.asInt()).get("n").asInt()));
    assertThat(players.keySet()).as("players, after %s left", leavers).noneMatch(leavers::contains);
    if (match() == oldMatch && oldResult.isObject()) {
      assertThat(room.get("result")).as("the result").isEqualTo(oldResult);
    }
    assertThat(match()).as("the match number").isGreaterThanOrEqualTo(oldMatch);
    assertThat(room.get("epoch").asLong()).as("the epoch").isGreaterThanOrEqualTo(oldEpoch);
    boolean isFirst = !welcomed;
    if (isFirst) {
      number = welcome.get("you").asInt();
      token = welcome.get("token").asText();
      nextAction = welcome.get("next").asLong();
      answered = 0;
      welcomed = true;
    }
    if (isFirst || match() != oldMatch) {
      mine = mirror.of(number);
      encoder = DeltaEncoder.tracking(mine);
    }
    if (isFirst || match() != oldMatch || room.get("epoch").asLong() != oldEpoch) {
      hosting = room.get("host").asText().equals(id()) ? new Hosting(mirror) : null;
    }
    if (!online) {
      goOnline();
    }
  }

  private void goOnline() {
    online = true;
    encoder = null;
    if (hosting != null) {
      hosting.resume(welcome.get("applied"));
    }
    flush();
    unanswered.forEach(this::sendAction);
  }

  private void receiveBinary(byte[] message) {
    bytes += message.length;
    byte[] payload = Arrays.copyOf(parts, parts.length + message.length - 1);
    System.arraycopy(message, 1, payload, parts.length, message.length - 1);
    parts = message[0] == MessageType.PART ? payload : new byte[0];
    WireReader in = WireReader.ofMessage(payload);
    if (message[0] == MessageType.COPY) {
      stagedCopy = new Mirror();
      stagedCopy.read(in);
    } else if (message[0] == MessageType.FRAME) {
      frames++;
      mirror.read(in).forEach(this::settle);
    } else if (message[0] == MessageType.INPUTS) {
      while (in.hasMore()) {
        inputs.add(new Input(in.readSmall(), in.readUint(), in.readUint(), in.readValue()));
      }
    } else if (message[0] == MessageType.CALLS) {
      callBytes += payload.length;
      if (!ignoresCalls) {
        hosting.run(in);
        flush();
      }
    }
  }

  private void settle(long actionNumber, Verdict verdict) {
    answered = Math.max(answered, actionNumber);
    Action action = unanswered.remove(actionNumber);
    unanswered.headMap(actionNumber).values().forEach(old -> old.verdict = Verdict.MATCH_OVER);
    unanswered.headMap(actionNumber).clear();
    if (action != null) {
      action.verdict = verdict;
      if (verdict == Verdict.ACCEPTED && action.match == match()) {
        assertThat(Hosting.count(shared(), action.name)).as("writes at the verdict").isEqualTo(1);
      }
    }
  }

  private void sendAction(long actionNumber, Action action) {
    WireWriter out = new WireWriter();
    out.writeByte(MessageType.ACTS);
    out.writeUint(action.match);
    out.writeUint(answered);
    out.writeUint(actionNumber);
    out.writeString(action.name);
    out.writeValue(Value.Constant.NULL);
    send(out.toBytes());
  }
}
