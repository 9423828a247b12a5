package dev.roomhub.web.http;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.net.InetAddress;
import java.util.stream.Stream;

/** Tells this machine's own requests from those of other machines and other sites. */
public final class LocalRequests {
  private LocalRequests() {}

  /** Any web site can point a name of its own at 127.0.0.1, and would then read the answers. */
  public static boolean namesThisMachine(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    return authority == null
        || authority.host().equalsIgnoreCase("localhost")
        || NetUtil.createByteArrayFromIpAddressString(authority.host()) != null;
  }

  /** A proxy or a tunnel on this machine dials from here too, but for somebody else. */
  public static boolean comesFromThisMachine(HttpServerRequest request) {
    return isOwn(request.remoteAddress().hostAddress(), request.localAddress().hostAddress())
        && namesThisMachine(request)
        && Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP")
            .noneMatch(request.headers()::contains);
  }

  /** A machine dials its own network address from that address. */
  static boolean isOwn(String peer, String dialled) {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(peer);
    return peer.equals(dialled) || (address != null && address.isLoopbackAddress());
  }
}
