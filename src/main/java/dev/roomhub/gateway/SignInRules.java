package dev.roomhub.gateway;

import java.util.List;

/**
 * The operator's choices about who may join.
 *
 * @param audiences a token must name one of these; with none, it must have no audience
 * @param issuers a token must be from one of these; with none, from anyone who has the key
 * @param nameClaim the claim that holds a player's name
 */
public record SignInRules(
    boolean guests, List<String> audiences, List<String> issuers, String nameClaim) {}
