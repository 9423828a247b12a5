package dev.roomhub.gateway.signin;

import static dev.roomhub.gateway.signin.Tokens.SECRET;
import static dev.roomhub.gateway.signin.Tokens.join;
import static dev.roomhub.gateway.signin.Tokens.json;
import static dev.roomhub.gateway.signin.Tokens.token;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.protocol.control.ProgressQuery;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(VertxExtension.class)
class SignInTest {
  private static final long NOW = 1000;
  private static final List<String> NONE = List.of();

  private static Vertx vertx;
  private static SignIn plainHub;

  @BeforeAll
  static void start(Vertx shared) {
    vertx = shared;
    plainHub = hub(NONE, NONE);
  }

  private static SignIn hub(List<String> audiences, List<String> issuers) {
    return Tokens.signIn(vertx, json(SECRET), new SignInRules(true, audiences, issuers, "name"));
  }

  private static String ann(String claims) {
    return token("{'sub':'ann'," + claims + "}");
  }

  private static String annWithHeader(String parameters) {
    return token("{'alg':'HS256'," + parameters + "}", json("{'sub':'ann'}"), SECRET);
  }

  private static Join resume(String token) {
    return join("a secret of this device", token, true);
  }

  private static String person(SignIn hub, String token) {
    return hub.check(join(token), NOW).person().key();
  }

  /** Stored saves are found by this very text. */
  private static void assertIsAnn(SignIn hub, String token) {
    assertThat(person(hub, token)).isEqualTo("\nann");
  }

  private static void assertDenied(SignIn hub, String token, String reason) {
    for (Join join : List.of(join(token), resume(token))) {
      assertThatThrownBy(() -> hub.check(join, NOW))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(reason);
    }
    assertThatThrownBy(() -> hub.personOf(query(token), NOW)).hasMessageContaining(reason);
  }

  private static ProgressQuery query(String token) {
    return new ProgressQuery(1, "a", new Person(false, "a secret of this device"), token, null);
  }

  @Test
  void aHubWithoutGuestsAnswersOnlyUsersAboutProfilesAndBoards() {
    SignIn hub = Tokens.signIn(vertx, json(SECRET), new SignInRules(false, NONE, NONE, "name"));

    assertThatThrownBy(() -> hub.personOf(query(null), NOW)).hasMessageContaining("no guests");
    assertThat(hub.personOf(query(ann("'name':'Ann'")), NOW).key()).isEqualTo("\nann");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'hub'", "'second'", "['hub']", "['other','hub']"})
  void anAudienceCountsOnlyOnceTheHubIsToldOfIt(String aud) {
    assertIsAnn(hub(List.of("hub", "second"), NONE), ann("'aud':" + aud));
    assertDenied(plainHub, ann("'aud':" + aud), "its aud");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'other'",
        "'Hub'",
        "'hub '",
        "'hub,7'",
        "''",
        "[]",
        "['']",
        "['other']",
        "[['hub']]",
        "['hub',7]",
        "[null]",
        "null",
        "7",
        "false",
        "{}",
        "{'hub':'hub'}"
      })
  void anyOtherAudienceIsDenied(String aud) {
    assertDenied(hub(List.of("hub", "7"), NONE), ann("'aud':" + aud), "its aud");
    assertDenied(plainHub, ann("'aud':" + aud), "its aud");
  }

  @Test
  void aClaimThatTheHubWasToldOfIsNeeded() {
    assertDenied(hub(List.of("hub"), NONE), ann("'iss':'hub'"), "its aud");
    assertDenied(hub(NONE, List.of("site")), token("{'sub':'ann'}"), "its iss");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'https://site.example/'",
        "'https://Site.example'",
        "'site.example'",
        "'https://site.example.org'",
        "['https://site.example']",
        "''",
        "null",
        "7"
      })
  void anIssuerIsComparedExactly(String iss) {
    assertDenied(hub(NONE, List.of("https://site.example", "7")), ann("'iss':" + iss), "its iss");
  }

  @Test
  void theFirstIssuersUsersAreThoseOfAHubThatNamesNone() {
    assertIsAnn(plainHub, ann("'iss':'a'"));
    assertIsAnn(hub(NONE, List.of("a")), ann("'iss':'a'"));
    assertIsAnn(hub(NONE, List.of("a", "b")), ann("'iss':'a'"));
  }

  @Test
  void oneSubjectFromSeveralIssuersIsSeveralPeople() {
    SignIn hub = hub(NONE, List.of("a", "b", "c", "ba"));

    assertThat(
            List.of(
                person(hub, ann("'iss':'a'")),
                person(hub, ann("'iss':'b'")),
                person(hub, ann("'iss':'c'")),
                person(hub, token("{'iss':'ba','sub':'nn'}"))))
        .containsExactly("\nann", "\nb\0ann", "\nc\0ann", "\nba\0nn");
    assertDenied(hub, token("{'iss':'a','sub':'b\\u0000ann'}"), "sub");
  }

  @Test
  void anIssuerListedWithAndWithoutItsSchemeHasOneSetOfUsers() {
    SignIn hub = hub(NONE, List.of("https://site.example", "site.example"));

    assertIsAnn(hub, ann("'iss':'https://site.example'"));
    assertIsAnn(hub, ann("'iss':'site.example'"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'typ':'JWT'",
        "'typ':'jwt'",
        "'typ':'application/JWT'",
        "'typ':'at+jwt'",
        "'typ':'Application/AT+JWT'",
        "'typ':'JOSE'",
        "'cty':'json'",
        "'b64':true",
        "'unknown':1"
      })
  void anOrdinaryHeaderPasses(String parameters) {
    assertIsAnn(plainHub, annWithHeader(parameters));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'typ':'logout+jwt'",
        "'typ':'application/Logout+JWT'",
        "'typ':'secevent+jwt'",
        "'typ':'dpop+jwt'",
        "'typ':'text/jwt'",
        "'typ':'JWT\\n'",
        "'typ':''",
        "'typ':null",
        "'typ':['JWT']",
        "'cty':'JWT'",
        "'cty':'application/jwt'",
        "'cty':7"
      })
  void aTokenOfAnotherKindIsDenied(String parameters) {
    assertDenied(plainHub, annWithHeader(parameters), "not for signing in");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'http://schemas.openid.net/event/backchannel-logout':{}}", "{}"})
  void anEventIsDeniedWhateverItsType(String events) {
    assertDenied(plainHub, ann("'events':" + events), "not for signing in");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'crit':['x'],'x':1",
        "'crit':[]",
        "'crit':null",
        "'crit':'x'",
        "'crit':['alg']",
        "'crit':['b64'],'b64':false",
        "'b64':false",
        "'b64':'true'"
      })
  void aTokenThatNeedsAnExtensionIsDenied(String parameters) {
    assertDenied(plainHub, annWithHeader(parameters), "extension");
  }

  @Test
  void aTokenThatCouldBeReadInTwoWaysIsDenied() {
    String header = "{'alg':'HS256'}";
    for (String token :
        List.of(
            ann("'sub':'bo'"),
            annWithHeader("'typ':'logout+jwt','typ':'JWT'"),
            token("{'sub':'ann'/*,'aud':'other'*/}"),
            token("{'sub':'ann'}{'aud':'other'}"),
            token("[{'sub':'ann'}]"),
            token(header, "{\"sub\":\"ann\"}".getBytes(UTF_16BE), SECRET),
            // An overlong spelling of the a in ann.
            token(header, "{\"sub\":\"Á¡nn\"}".getBytes(ISO_8859_1), SECRET),
            token("{'sub':'ann'}") + ".")) {
      assertDenied(plainHub, token, "not valid");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "-1", "9007199254740993", "123456789012345678901234567890"})
  void anIntegerSubjectIsItsDigits(String digits) {
    assertThat(person(plainHub, token("{'sub':" + digits + "}")))
        .isEqualTo(person(plainHub, token("{'sub':'" + digits + "'}")))
        .isEqualTo("\n" + digits);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.0",
        "1e0",
        "1.5",
        "9007199254740993.0",
        "1e400",
        "''",
        "' '",
        "null",
        "true",
        "['ann']",
        "{}",
        "'ann\\ud800'"
      })
  void aSubjectThatCouldBeAnothersIsDenied(String sub) {
    assertDenied(plainHub, token("{'sub':" + sub + "}"), "sub");
  }

  @Test
  void aSubjectIsTakenLetterForLetter() {
    assertThat(person(plainHub, token("{'sub':' Ann😀'}"))).isEqualTo("\n Ann😀");
  }

  @Test
  void aResumeIsForgivenOnlyItsExpiry() {
    String expired = ann("'exp':" + NOW);

    assertThat(plainHub.check(resume(expired), NOW).person().signedIn()).isTrue();
    assertThatThrownBy(() -> person(plainHub, expired)).hasMessageContaining("expired");
    assertIsAnn(plainHub, ann("'exp':1000.5,'nbf':1060"));
    assertDenied(plainHub, ann("'exp':1,'aud':'other'"), "its aud");
    assertDenied(plainHub, ann("'nbf':1061"), "not valid yet");
    for (String time : List.of("'exp':'never'", "'exp':null", "'nbf':'0'", "'nbf':null")) {
      assertDenied(plainHub, ann(time), "not valid here");
    }
  }

  @Test
  void aNameIsJudgedWholeAndThenCut() {
    String name = "'name':' A name of more than 24 characters";

    assertThat(plainHub.check(join(ann(name + "'")), NOW).name())
        .isEqualTo("A name of more than 24 c");
    assertThat(plainHub.check(join(ann(name + "@example.com'")), NOW).name()).isEmpty();
  }

  @Test
  void aHubWithoutAKeyDeniesTokens() {
    assertDenied(
        new SignIn(null, new SignInRules(true, NONE, NONE, "name")), "a.b.c", "--auth-key");
  }

  @Test
  void noGuestsSecretIsAUsers() {
    assertThatThrownBy(() -> join("\\nann@example.com, a user", "", false))
        .hasMessageContaining("printable");
  }
}
