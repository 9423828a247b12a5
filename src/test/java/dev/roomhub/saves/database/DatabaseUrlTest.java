package dev.roomhub.saves.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://u:p@db/hub                    | db/hub         | {password=p, user=u}
          POSTGRESQL://u%40x:a+b%2F:#@c@db:1/hub   | db:1/hub       | {password=a+b/:#@c, user=u@x}
          postgres://u@[::1]/my%20h+b              | [::1]/my+h%2Bb | {user=u}
          postgres://[::1]:5433,db?user=u@x&       | [::1]:5433,db/ | {user=u@x}
          postgres://db/?options=-c%20a=b          | db/            | {options=-c a=b}
          postgres://db/?ssl=true                  | db/            | {sslmode=require}
          postgres://db/?sslmode=verify-ca&ssl=1   | db/            | {sslmode=verify-ca}
          postgres://db/?sslmode=no-verify         | db/            | {sslmode=require}
          postgres://db/?connect_timeout=9         | db/            | {connectTimeout=9}
          postgres://db/?channel_binding=require   | db/            | {channelBinding=require}
          postgres://db/?target_session_attrs=read-write | db/      | {targetServerType=primary}
          """)
  void postgresqlsOwnFormBecomesTheDrivers(String given, String address, String parameters) {
    DatabaseUrl url = DatabaseUrl.parse(given);

    assertThat(url).hasToString("jdbc:postgresql://" + address);
    assertThat(new TreeMap<>(url.parameters())).hasToString(parameters);
  }

  @ParameterizedTest
  @ValueSource(strings = {" %s\r\n", "\"%s\"\n", "' %s '"})
  void spacesAndQuotesAroundItAreDropped(String wrapping) {
    for (String url : new String[] {"postgres://u:p@db/hub", "jdbc:postgresql://db/?password=p"}) {
      assertThat(DatabaseUrl.parse(wrapping.formatted(url))).isEqualTo(DatabaseUrl.parse(url));
    }
  }

  @Test
  void anyPasswordIsReadIfEncodedAndOtherwiseReadOrRefused() {
    Random random = new Random(1);
    String letters = "a12:/?#@%&=+,[]'\" \u00e9";
    for (int run = 0; run < 20_000; run++) {
      StringBuilder password = new StringBuilder();
      random
          .ints(1 + run % 8, 0, letters.length())
          .forEach(i -> password.append(letters.charAt(i)));
      String encoded = URLEncoder.encode("" + password, StandardCharsets.UTF_8).replace("+", "%20");
      assertThat(DatabaseUrl.parse("postgres://u:" + encoded + "@db/hub").parameters())
          .isEqualTo(Map.of("user", "u", "password", "" + password));
      try {
        assertThat(DatabaseUrl.parse("postgres://u:" + password + "@db/hub"))
            .hasToString("jdbc:postgresql://db/hub");
      } catch (DatabaseException refused) {
        assertThat(password).containsPattern("[/?%]");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://hub:hunter2@db/hub",
        "postgres://hub:hunter2/db",
        "postgres://hub:12/hunter2@db/hub",
        "postgres://hub:12?hunter2=@db/hub",
        "postgres://hub:hunter2%@db/hub",
        "postgres://hub:hunter2@db:65536/hub",
        "postgres://hub:hunter2@/hub",
        "postgres://hub:hunter2@db/hub?host=/run/postgresql",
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
        .isInstanceOf(DatabaseException.class)
        .hasMessageNotContaining("hunter2");
  }
}
