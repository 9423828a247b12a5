package dev.roomhub.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class HeaderRulesTest {
  private static final String OPENER = "cross-origin-opener-policy";
  private static final String EMBEDDER = "cross-origin-embedder-policy";

  @Test
  void pathsChooseFilesAndALaterRuleWins() {
    HeaderRules rules =
        HeaderRules.parse(
            """
            \uFEFF# For threads\r
            /*\r
              Cross-Origin-Embedder-Policy: require-corp\r
            /
              Cross-Origin-Opener-Policy:same-origin
            /levels/:name/*.html
              Cross-Origin-Embedder-Policy: credentialless
            /help (1).html
              ! Cross-Origin-Embedder-Policy
            """);

    assertThat(rules.ignored()).isEmpty();
    assertThat(rules.of("index.html"))
        .isEqualTo(Map.of(OPENER, "same-origin", EMBEDDER, "require-corp"));
    assertThat(rules.of("levels/a.html")).isEqualTo(Map.of(EMBEDDER, "require-corp"));
    assertThat(rules.of("levels/one/a.html")).isEqualTo(Map.of(EMBEDDER, "credentialless"));
    assertThat(rules.of("help (1).html")).isEmpty();
  }

  @Test
  void whatCouldReachOtherGamesOrIsNotUnderstoodIsIgnored() {
    HeaderRules rules =
        HeaderRules.parse(
            """
            Cross-Origin-Opener-Policy: same-origin
            /*
              Set-Cookie: a=b; Path=/
              Clear-Site-Data: "storage"
              Service-Worker-Allowed: /
              Strict-Transport-Security: max-age=1000
              Cross-Origin-Opener-Policy: anything
            /*a*
              Cross-Origin-Opener-Policy: same-origin
            """);

    assertThat(rules.of("a.html")).isEmpty();
    assertThat(rules.ignored()).containsExactly(1, 3, 4, 5, 6, 7, 8, 9);
  }

  @Test
  void rulesPastTheLimitAreIgnored() {
    HeaderRules rules = HeaderRules.parse("/*\n" + (OPENER + ": same-origin\n").repeat(200));

    assertThat(rules.rules()).hasSize(HeaderRules.MAX_RULES);
    assertThat(rules.ignored()).hasSize(10).startsWith(HeaderRules.MAX_RULES + 2);
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "\n",
            "\r",
            "\n/*\n",
            "/",
            "*",
            ":",
            ":a",
            "!",
            " ",
            "#",
            "\\E",
            "(",
            "\0",
            "é",
            "set-cookie",
            OPENER,
            "\n" + OPENER + ":",
            "same-origin",
            "same-origin\n")
        .list()
        .ofMaxSize(40);
  }

  @Property(seed = "1")
  void noTextGivesAnyOtherHeaderOrValue(@ForAll("pieces") List<String> pieces) {
    assertThat(HeaderRules.parse(String.join("", pieces)).of("a/index.html"))
        .isIn(Map.of(), Map.of(OPENER, "same-origin"));
  }
}
