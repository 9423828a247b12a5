package dev.roomhub.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.PageReader;
import dev.roomhub.protocol.binary.PageWriter;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import io.gatling.http.action.ws.WsInboundMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** One player of a standard room: decodes and checks all that it hears, and says what to send. */
final class Page implements PageReader.Listener {
  private static final int STEPS_IN_A_SECOND = 1000 / StandardRoom.STEP_MS;
  private static final int STEPS_BETWEEN_ACTIONS = 4;
  private static final int STEPS_BETWEEN_PINGS = 100;
  private static final long PATIENCE_MS = 30_000;

  /** Strings and byte arrays. */
  final Queue<Object> outbox = new ArrayDeque<>();

  private final Report report;
  private final int user;
  private final boolean acts;
  private final ObjectNode join;
  private final PageWriter writer = new PageWriter();
  private final ObjectNode room = Json.MAPPER.createObjectNode();
  private final Map<Integer, String> members = new HashMap<>();
  private final Set<Integer> heardFrom = new HashSet<>();
  private final List<PageReader.Call> calls = new ArrayList<>();
  private final Queue<Long> actedAt = new ArrayDeque<>();
  private PageReader reader;
  private int me;
  private int dials;
  private int steps;
  private long answered;
  private long accepted;
  private long dialledAt;
  private long heardAt;
  private long nextStepAt;
  private long progressAt;
  private double clockOffset;
  private boolean seated;
  private boolean startAsked;
  private boolean failed;
  private ObjectValue timedWrite;
  private long timedWriteAt;

  Page(Report report, int user, String code, boolean acts) {
    this.report = report;
    this.user = user;
    this.acts = acts;
    join = StandardRoom.join("load").put("code", code);
  }

  /** Sets out to join or resume, each time through the next node, whose address it returns. */
  String dial() {
    dialledAt = progressAt = System.currentTimeMillis();
    reader = new PageReader(this);
    seated = false;
    timedWrite = null;
    outbox.add(join.put("dial", ++dials).toString());
    return Settings.hub(user + user / StandardRoom.SEATS + dials);
  }

  /**
   * Whether a multiple of that many milliseconds has passed in play, as it does for all at once.
   */
  boolean crossed(long periodMs) {
    return seated && steps > 0 && System.currentTimeMillis() / periodMs > dialledAt / periodMs;
  }

  boolean isDone() {
    return failed || (seated && !hasStepsLeft() && actedAt.isEmpty() && heardFromAll());
  }

  long millisToNextStep() {
    long now = System.currentTimeMillis();
    nextStepAt = Math.max(now, nextStepAt + StandardRoom.STEP_MS);
    return nextStepAt - now;
  }

  void step() {
    long now = System.currentTimeMillis();
    if (now - progressAt > PATIENCE_MS) {
      fail("waited 30 s for " + awaited());
    } else if (seated && isPlaying()) {
      play(now);
    } else if (seated && isHost() && members.size() == StandardRoom.SEATS && !startAsked) {
      startAsked = true;
      outbox.add(
          Json.message("start").put("id", 1).put("match", match()).put("save", false).toString());
    }
  }

  void hear(List<WsInboundMessage> messages) {
    for (WsInboundMessage message : messages) {
      heardAt = message.timestamp();
      try {
        if (message instanceof WsInboundMessage.Text text) {
          hearText(Json.parse(text.message()));
        } else {
          reader.read(((WsInboundMessage.Binary) message).message());
        }
      } catch (Refusal unreadable) {
        fail(unreadable.getMessage());
      }
    }
  }

  @Override
  public void sample(int member, ObjectValue tree) {
    if (!(member == FrameWriter.SHARED
        ? StandardRoom.isShared(tree)
        : StandardRoom.isPlayer(tree))) {
      fail("a frame held state that nobody wrote");
    }
    heardFrom.add(member);
    if (member == me && tree.equals(timedWrite)) {
      report.passed("write to frame", timedWriteAt, heardAt);
      timedWrite = null;
      progressAt = hasStepsLeft() ? heardAt : progressAt;
    }
  }

  @Override
  public void verdict(long number, Verdict verdict) {
    if (verdict != Verdict.ACCEPTED || number != ++answered || actedAt.isEmpty()) {
      fail("an action was refused, lost or answered twice");
    } else {
      report.passed("act to verdict", actedAt.remove(), heardAt);
    }
  }

  @Override
  public void call(PageReader.Call call) {
    calls.add(call);
  }

  @Override
  public void pong(double roomClock) {
    clockOffset = roomClock - heardAt;
    seated = true;
  }

  private void play(long now) {
    double time = now + clockOffset;
    ObjectValue player = StandardRoom.player(time / 1000 + user);
    if (isHost()) {
      accepted += calls.size();
      ObjectValue shared = StandardRoom.shared(time / 1000, accepted);
      outbox.add(
          writer.hostWrite(match(), room.path("epoch").asLong(), time, player, shared, calls));
      calls.clear();
    } else {
      outbox.add(writer.write(match(), time, player));
    }
    // Staggered, and not every write, to keep Gatling's log small.
    if ((steps + user) % STEPS_IN_A_SECOND == 0
        && (timedWrite == null || now - timedWriteAt > 5000)) {
      timedWrite = player;
      timedWriteAt = now;
    }
    if (acts && hasStepsLeft() && (steps + user) % STEPS_BETWEEN_ACTIONS == 0) {
      actedAt.add(now);
      outbox.add(PageWriter.act(match(), answered, answered + actedAt.size()));
    }
    if (++steps % STEPS_BETWEEN_PINGS == 0) {
      outbox.add(PageWriter.ping());
    }
  }

  private void hearText(JsonNode message) {
    switch (message.path("t").asText()) {
      case "welcome" -> welcomed(message);
      case "room" -> roomChanged((ObjectNode) message);
      case "answer" -> {
        if (!message.path("ok").asBoolean()) {
          fail("the start was refused: " + message.path("reason").asText());
        }
      }
      default -> {}
    }
  }

  private void welcomed(JsonNode welcome) {
    if (me != 0 && me != welcome.path("you").asInt()) {
      fail("a resume got another seat");
    }
    me = welcome.path("you").asInt();
    join.put("resume", true)
        .put("token", welcome.path("token").asText())
        .set("owner", welcome.get("owner"));
  }

  private void roomChanged(ObjectNode change) {
    if (change.has("epoch") && !change.get("epoch").equals(room.get("epoch"))) {
      calls.clear();
    }
    if (change.has("epoch") || change.has("match")) {
      writer.startOver();
    }
    room.setAll(change);
    change
        .path("players")
        .forEach(player -> members.put(player.path("n").asInt(), player.path("id").asText()));
    if (change.path("full").asBoolean() && !seated) {
      report.passed(dials == 1 ? "join" : "resume", dialledAt, heardAt);
      outbox.add(PageWriter.ping());
    }
  }

  private String awaited() {
    if (!seated) {
      return "a seat";
    }
    if (!isPlaying()) {
      return "the start";
    }
    return hasStepsLeft() || actedAt.isEmpty() ? "frames" : "a verdict";
  }

  private boolean hasStepsLeft() {
    return steps < Settings.SECONDS * STEPS_IN_A_SECOND;
  }

  private boolean heardFromAll() {
    return heardFrom.size() == StandardRoom.SEATS + 1;
  }

  private boolean isPlaying() {
    return room.path("phase").asText().equals("playing");
  }

  private boolean isHost() {
    return room.path("host").asText().equals(members.get(me));
  }

  private long match() {
    return room.path("match").asLong();
  }

  private void fail(String why) {
    failed = true;
    report.failed(why);
  }
}
