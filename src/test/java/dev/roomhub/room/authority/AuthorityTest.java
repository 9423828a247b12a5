package dev.roomhub.room.authority;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.BinaryMessage.Acts;
import dev.roomhub.protocol.binary.BinaryMessage.Named;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.JoinRules;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.membership.Sockets;
import dev.roomhub.room.persistence.CheckpointSchedule;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Actions count once with an authority that is no member and has no socket. */
class AuthorityTest {
  private static final class InProcess implements Authority {
    final List<String> calls = new ArrayList<>();
    boolean ready = true;

    @Override
    public long epoch() {
      return 1;
    }

    @Override
    public Member host() {
      return null;
    }

    @Override
    public boolean isReferee() {
      return true;
    }

    @Override
    public boolean review(double now) {
      return false;
    }

    @Override
    public boolean isReady() {
      return ready;
    }

    @Override
    public void hand(byte[] message) {
      WireReader in = WireReader.ofMessage(message);
      in.readByte();
      while (in.hasMore()) {
        calls.add(in.readSmall() + " " + in.readUint() + " " + in.readString());
        in.readValue();
      }
    }

    @Override
    public void writeTo(WireWriter out, double now) {}

    @Override
    public void readFrom(WireReader in, double now) {}
  }

  private static final class NoSockets implements Sockets {
    @Override
    public void send(long[] links, byte[] message) {
      throw new AssertionError("A page was sent bytes.");
    }

    @Override
    public void send(long[] links, String message) {
      throw new AssertionError(message);
    }

    @Override
    public void close(long link, CloseCode code, String reason) {
      throw new AssertionError(reason);
    }
  }

  private final InProcess authority = new InProcess();
  private final Roster roster = new Roster();
  private final OutputGate gate = new OutputGate(true);
  private final CheckpointSchedule checkpoints = new CheckpointSchedule(true, gate);
  private final Actions actions = new Actions(roster, authority, gate);
  private final Member player = seat();

  private Member seat() {
    Join join =
        (Join)
            ControlMessage.parse(
                """
                {"t": "join", "protocol": 1, "person": "a person's long secret", "dial": 1,
                 "page": "the only page there is", "spec": {"namespace": "test"}}
                """);
    News news = new News(gate, checkpoints);
    var rules =
        new JoinRules(join.spec(), roster, actions::hasHadPage, newcomer -> {}, new Random(1));
    var connections =
        new Connections(roster, rules, new Idleness(0, 0, 0, news), news, new NoSockets());
    connections.addListeners(authority, actions);
    connections.enter(1, join, 0);
    return connections.memberOn(1);
  }

  private void act(long first, String... names) {
    var named = Stream.of(names).map(name -> new Named(name, Value.Constant.NULL)).toList();
    actions.take(player, new Acts(0, 0, 0, first, named), null);
    actions.forward();
  }

  @Test
  void actionsWaitUntilItIsReadyAndComeInOrder() {
    authority.ready = false;
    act(1, "draw", "play");
    assertThat(authority.calls).isEmpty();
    authority.ready = true;
    act(1, "draw", "play", "pass");
    assertThat(authority.calls).containsExactly("1 1 draw", "1 2 play", "1 3 pass");
  }

  @Test
  void whenItBeginsAnewItGetsOnlyWhatItHasNotJudged() {
    act(1, "draw", "play");
    actions.rule(new Write.Ruling(player.number(), 1, Verdict.ACCEPTED));
    authority.calls.clear();
    actions.recall();
    actions.forward();
    assertThat(authority.calls).containsExactly("1 2 play");
  }

  @Test
  void itsVerdictIsSafeOnlyWithACheckpoint() {
    act(1, "draw");
    actions.rule(new Write.Ruling(player.number(), 1, Verdict.ACCEPTED));
    assertThat(checkpoints.begin(0)).isTrue();
    assertThat(actions.safelyApplied(player)).isZero();
    checkpoints.complete();
    assertThat(actions.safelyApplied(player)).isOne();
  }
}
