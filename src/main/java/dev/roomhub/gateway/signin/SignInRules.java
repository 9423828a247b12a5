package dev.roomhub.gateway.signin;

import java.util.List;

/**
 * The operator's choices about who may join.
 *
 * @param audiences a token must name one of these; with none, it must have no audience
 * @param issuers a token must be from one of these; with none, from anyone who has the key
 * @param nameClaim the claim that holds a player's name
 */
public record SignInRules(
    boolean guests, List<String> audiences, List<String> issuers, String nameClaim) {
  private static final String AFTER_ISSUER = "\0";

  /**
   * What goes before a subject, which is unique only within its issuer. The first issuer has
   * nothing, so that its users keep their saves when it is named or others are added.
   *
   * @param issuer one of {@link #issuers}
   */
  public String scopeOf(String issuer) {
    String name = withoutScheme(issuer);
    return name.equals(withoutScheme(issuers.get(0))) ? "" : name + AFTER_ISSUER;
  }

  /** Google gives the same user either spelling of itself. */
  private static String withoutScheme(String issuer) {
    return issuer.replaceFirst("^https://", "");
  }
}
