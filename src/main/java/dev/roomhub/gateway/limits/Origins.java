package dev.roomhub.gateway.limits;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which pages may connect: the hub's own, those that the operator names, and programs. */
public final class Origins {
  private static final Pattern SUBDOMAINS = Pattern.compile("[\\w-][\\w.-]*");

  private Origins() {}

  public static boolean allows(
      List<String> others, @Nullable String origin, @Nullable String host) {
    if (origin == null || others.contains("*")) {
      return true;
    }
    String page = origin.toLowerCase(Locale.ROOT);
    return others.stream().anyMatch(other -> matches(other, page))
        || (host != null && isAt(page, host.toLowerCase(Locale.ROOT)));
  }

  /** A star, which comes before a dot, stands for subdomains of any depth. */
  private static boolean matches(String other, String page) {
    int star = other.indexOf('*');
    if (star < 0) {
      return other.equals(page);
    }
    String site = other.substring(star + 1);
    int end = page.length() - site.length();
    return end > star
        && page.startsWith(other.substring(0, star))
        && page.endsWith(site)
        && SUBDOMAINS.matcher(page.substring(star, end)).matches();
  }

  /** Either scheme will do, because a proxy may have taken TLS off. */
  private static boolean isAt(String page, String host) {
    return page.equals("http://" + host.replaceFirst(":80$", ""))
        || page.equals("https://" + host.replaceFirst(":443$", ""));
  }
}
