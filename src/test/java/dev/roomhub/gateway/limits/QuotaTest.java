package dev.roomhub.gateway.limits;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QuotaTest {
  private static final Join JOIN =
      (Join)
          ControlMessage.parse(
              """
              {"t": "join", "protocol": 1, "spec": {"namespace": "test"}, "code": "ABCD",
               "person": "a person's secret", "page": "the first page", "dial": 1}
              """);

  private final AddressLimits.Address school = new AddressLimits().opened("school");

  private void joinOften(Consumer<Quota> outcome) {
    for (int i = 0; i < 1_000; i++) {
      Quota quota = new Quota(school);
      quota.join(JOIN, 0);
      outcome.accept(quota);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL", "MISMATCH", "KICKED", "MOVED"})
  void beingTurnedAwayFromARealRoomIsNoGuess(CloseCode refusal) {
    Consumer<Quota> turnedAway =
        quota -> {
          quota.reached("ABCD", false);
          quota.closed(refusal);
        };
    assertThatCode(() -> joinOften(turnedAway)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({"ABCD, true", "WXYZ, false"})
  void anUnknownCodeIsAGuessWhereverTheJoinEndsUp(String reached, boolean made) {
    Consumer<Quota> seatedThenMoved =
        quota -> {
          quota.reached(reached, made);
          quota.welcomed();
          quota.closed(CloseCode.MOVED);
        };
    assertThatThrownBy(() -> joinOften(seatedThenMoved)).hasMessageContaining("unknown room codes");
  }
}
