package dev.roomhub.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.gateway.signin.SignInRules;
import dev.roomhub.protocol.control.Person;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the {@link DataCommand}s. None of them comes from the environment. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields by reflection
final class DataOptions {
  private static final String BEFORE_SECRET = "#me=";
  private static final int DEFAULT_TOP = 100;

  @Option(names = "--user", paramLabel = "SUB", description = "PERSON: a user, by a token's sub.")
  private @Nullable String user;

  @Option(
      names = "--issuer",
      paramLabel = "ISS",
      description = "That user's issuer, if --auth-issuer has several.")
  private @Nullable String issuer;

  @Option(
      names = "--guest",
      paramLabel = "LINK",
      description = "PERSON: a guest, by their identity link or the secret in it.")
  private @Nullable String guest;

  @Option(names = "--id", paramLabel = "ID", description = "PERSON: by the id that 'board' lists.")
  private @Nullable String id;

  @Option(
      names = "--top",
      paramLabel = "ROWS",
      converter = OptionValues.Count.class,
      description = "How many rows 'board' lists. Default: " + DEFAULT_TOP + ".")
  private @Nullable Integer top;

  @Option(names = "--previous", description = "A board's previous period, instead of this one.")
  private boolean previous;

  /** An option that would be ignored must not seem to narrow an erasure, or start a hub. */
  void checkFor(@Nullable DataCommand command) {
    boolean takesPerson = command != null && command.takesPerson();
    long persons = Stream.of(user, guest, id).filter(Objects::nonNull).count();
    if (takesPerson && persons != 1) {
      throw new UsageException(command + " needs one of --user SUB, --guest LINK and --id ID");
    }
    refuseIf(persons > 0 && !takesPerson, "A person goes only with export, erase and remove-row");
    refuseIf(issuer != null && user == null, "--issuer goes only with --user");
    refuseIf(top != null && command != DataCommand.BOARD, "--top goes only with board");
    refuseIf(
        previous && (command == null || !command.takesBoard()),
        "--previous goes only with board and remove-row");
  }

  /** The digest under which the person is stored. */
  String person(SignInRules rules) {
    if (user != null) {
      return new Person(true, scope(rules) + user).digest();
    }
    if (guest != null) {
      return new Person(false, secretIn(guest)).digest();
    }
    String digest = String.valueOf(id);
    refuseIf(
        !digest.matches("(" + Person.USER_DIGEST + ")?[0-9a-f]{32}"),
        "--id: that is not an id as 'board' lists it");
    return digest;
  }

  private String scope(SignInRules rules) {
    if (issuer == null) {
      refuseIf(
          rules.issuers().stream().anyMatch(each -> !rules.scopeOf(each).isEmpty()),
          "--user needs --issuer, since --auth-issuer has several");
      return "";
    }
    refuseIf(
        !rules.issuers().contains(issuer),
        "--issuer must be one of --auth-issuer. Give that list as the hub has it");
    return rules.scopeOf(issuer);
  }

  private static String secretIn(String given) {
    String secret = given;
    int at = given.indexOf(BEFORE_SECRET);
    if (at >= 0) {
      try {
        secret = URLDecoder.decode(given.substring(at + BEFORE_SECRET.length()).strip(), UTF_8);
      } catch (IllegalArgumentException e) {
        throw new UsageException("--guest: the end of that link is damaged");
      }
    } else {
      refuseIf(given.contains("://"), "--guest: an identity link ends in #me=SECRET");
    }
    int length = secret.codePointCount(0, secret.length());
    refuseIf(length < 16 || length > 64, "--guest: a secret has 16 to 64 characters");
    return secret;
  }

  private static void refuseIf(boolean isWrong, String problem) {
    if (isWrong) {
      throw new UsageException(problem);
    }
  }

  int top() {
    return top == null ? DEFAULT_TOP : top;
  }

  boolean previous() {
    return previous;
  }
}
