package dev.roomhub.cli;

import dev.roomhub.gateway.signin.KeySource;
import dev.roomhub.gateway.signin.SignInRules;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say who may join. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields by reflection
final class SignInOptions {
  @Option(
      names = "--auth-key",
      paramLabel = "FILE|URL",
      converter = OptionValues.Keys.class,
      description =
          "Checks players' JWTs: a JWK set, certificates, public keys or a shared secret.")
  private @Nullable KeySource authKey;

  @Option(
      names = "--auth-audience",
      paramLabel = "AUD",
      split = ",",
      converter = OptionValues.ClaimText.class,
      description = "A token's aud must name one of these. Without it, a token must have no aud.")
  private @Nullable List<String> authAudiences;

  @Option(
      names = "--auth-issuer",
      paramLabel = "ISS",
      split = ",",
      converter = OptionValues.ClaimText.class,
      description = "A token's iss must be one of these. Add new ones at the end.")
  private @Nullable List<String> authIssuers;

  @Option(
      names = "--auth-name-claim",
      paramLabel = "CLAIM",
      converter = OptionValues.ClaimText.class,
      description = "The claim that holds a player's name. Default: name.")
  private @Nullable String authNameClaim;

  @Option(names = "--no-guests", description = "Let only signed-in players join. Needs --auth-key.")
  private boolean noGuests;

  void check() {
    checkNeedsKey("--no-guests", noGuests);
    checkNeedsKey("--auth-audience", authAudiences != null);
    checkNeedsKey("--auth-issuer", authIssuers != null);
    checkNeedsKey("--auth-name-claim", authNameClaim != null);
    checkLists();
  }

  void checkLists() {
    checkNotEmpty("--auth-audience", authAudiences);
    checkNotEmpty("--auth-issuer", authIssuers);
  }

  private void checkNeedsKey(String option, boolean given) {
    if (given && authKey == null) {
      throw new UsageException(option + " needs --auth-key");
    }
  }

  /** A lone comma, as two unset variables leave it, must not turn a check off. */
  private static void checkNotEmpty(String option, @Nullable List<String> values) {
    if (values != null && values.isEmpty()) {
      throw new UsageException(option + ": the list is empty");
    }
  }

  @Nullable KeySource keys() {
    return authKey;
  }

  SignInRules rules() {
    return new SignInRules(
        !noGuests,
        authAudiences == null ? List.of() : List.copyOf(authAudiences),
        authIssuers == null ? List.of() : List.copyOf(authIssuers),
        authNameClaim == null ? "name" : authNameClaim);
  }
}
