package dev.roomhub.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.Limits;
import java.io.File;
import org.junit.jupiter.api.Test;

/** constants.test.ts holds the page to the same figures. */
class ConstantsTest {
  @Test
  void theHubHasThePagesLimitsCloseCodesAndFramePeriod() throws Exception {
    JsonNode shared = Json.MAPPER.readTree(new File("src/test/vectors/constants.json"));
    for (var limit : shared.get("limits").properties()) {
      assertThat(Limits.class.getField(limit.getKey()).getLong(null))
          .as(limit.getKey())
          .isEqualTo(limit.getValue().asLong());
    }
    for (var code : shared.get("closeCodes").properties()) {
      assertThat(CloseCode.valueOf(code.getKey()).number()).isEqualTo(code.getValue().asInt());
    }
    assertThat(1000.0 / Spec.STANDARD_RATE).isEqualTo(shared.get("frameMs").asDouble());
  }
}
