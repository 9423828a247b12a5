package dev.roomhub.cluster.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes that nodes of other releases read and write. */
class RoomEntryTest {
  private static final RoomEntry ENTRY =
      new RoomEntry("ab", 1, 2, 3.5, 4.5, new byte[] {7, 8}, true);
  private static final String HEX =
      "01"
          + "01"
          + "026162" // format, handed over, owner
          + "0000000000000001"
          + "0000000000000002" // born, epoch
          + "400c000000000000"
          + "4012000000000000" // clock, origin
          + "0708";

  @Test
  void anEntryHasFixedBytes() {
    assertThat(ENTRY.encode()).asHexString().isEqualToIgnoringCase(HEX);
    assertThat(RoomEntry.decode(HexFormat.of().parseHex(HEX)))
        .usingRecursiveComparison()
        .isEqualTo(ENTRY);
  }

  @ParameterizedTest
  @CsvSource({
    "ELSEWHERE, 00",
    "MISSING, 01",
    "UNCLAIMED, 02",
    "CREATED, 03",
    "HANDED_OVER, 04",
    "TAKEN_OVER, 05"
  })
  void theAnswerToAClaimIsTheEntryAndItsOutcome(Directory.Outcome outcome, String last) {
    Directory.ClaimResult answer = new Directory.ClaimResult(outcome, ENTRY);

    assertThat(answer.encode()).asHexString().isEqualToIgnoringCase(HEX + last);
    assertThat(Directory.ClaimResult.decode(answer.encode()))
        .usingRecursiveComparison()
        .isEqualTo(answer);
  }
}
