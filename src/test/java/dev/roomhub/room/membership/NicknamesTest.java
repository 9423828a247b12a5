package dev.roomhub.room.membership;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NicknamesTest {
  private static final List<String> LANGUAGES =
      List.of("en", "es", "pt", "fr", "de", "nl", "ru", "ja", "ko", "zh");

  private static String first(String lang) {
    return Nicknames.of("p1", lang, Set.of());
  }

  @Test
  void eachLanguageHasItsOwnNamesForTheLargestRoom() {
    for (String lang : LANGUAGES) {
      Set<String> room = new HashSet<>();
      for (int player = 0; player < 256; player++) {
        room.add(Nicknames.of("p" + player, lang, room));
      }
      assertThat(room).hasSize(256).allMatch(name -> name.length() <= 24);
    }
    assertThat(LANGUAGES.stream().map(NicknamesTest::first)).doesNotHaveDuplicates();
  }

  @Test
  void aTagCountsAsItsLanguageAndAnUnknownOneAsEnglish() {
    assertThat(first("PT-br")).isEqualTo(first("pt"));
    assertThat(List.of(first(""), first("-"), first("it"))).containsOnly(first("en"));
  }

  @Test
  void whenAllAreTakenItGivesTheFirstAgain() {
    Set<String> taken = new HashSet<>();
    for (int player = 0; player < 1000; player++) {
      taken.add(Nicknames.of("p1", "de", taken));
    }
    assertThat(Nicknames.of("p1", "de", taken)).isEqualTo(first("de"));
  }
}
