package dev.roomhub.gateway;

import dev.roomhub.gateway.limits.TrustedProxies;
import dev.roomhub.gateway.signin.SignIn;
import java.util.List;

/**
 * The operator's choices for the public port.
 *
 * @param origins other sites whose pages may connect; {@code *} is any
 * @param rateBytes a reader with more than this queued gets fewer frames
 * @param rateUpMs how long its queue must stay short before it gets more again
 */
public record GatewaySettings(
    String bind,
    int port,
    List<String> origins,
    boolean listRooms,
    int rateBytes,
    long rateUpMs,
    TrustedProxies proxies,
    SignIn signIn) {}
