package dev.roomhub.saves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://db/hub",
        "jdbc:postgresql://db-1.example:5432,db-2.example:5432/hub",
        "jdbc:postgresql://[::1]:5432/",
        "jdbc:postgresql:hub"
      })
  void thePasswordIsKeptApartFromTheAddress(String address) {
    DatabaseUrl url = DatabaseUrl.parse(address + "?user=hub&password=a%26b=c");

    assertThat(url).hasToString(address);
    assertThat(url.parameters()).containsEntry("password", "a&b=c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://hub:hunter2@db/hub",
        "jdbc:postgresql://hub:hunter2@db/hub",
        "jdbc:postgresql://db/hub;password=hunter2",
        "jdbc:postgresql://db/hub&password=hunter2",
        "jdbc:postgresql://db/hub?password=hunter2%",
        "jdbc:mysql://db/hub?password=hunter2",
        "jdbc:sqlite::memory:",
        "jdbc:sqlite:",
        ""
      })
  void aWrongUrlIsExplainedWithoutBeingRepeated(String url) {
    assertThatThrownBy(() -> DatabaseUrl.parse(url))
        .isInstanceOf(SavesException.class)
        .hasMessageNotContaining("hunter2");
  }
}
