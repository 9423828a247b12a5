package dev.roomhub.gateway;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which pages may connect: the hub's own, those that the operator names, and programs. */
final class Origins {
  private Origins() {}

  static boolean allows(List<String> others, @Nullable String origin, @Nullable String host) {
    if (origin == null || others.contains("*")) {
      return true;
    }
    String page = origin.toLowerCase(Locale.ROOT);
    return others.contains(page) || (host != null && isAt(page, host.toLowerCase(Locale.ROOT)));
  }

  /** Either scheme will do, because a proxy may have taken TLS off. */
  private static boolean isAt(String page, String host) {
    return page.equals("http://" + host.replaceFirst(":80$", ""))
        || page.equals("https://" + host.replaceFirst(":443$", ""));
  }
}
