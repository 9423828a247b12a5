package dev.roomhub.cli;

import dev.roomhub.gateway.limits.TrustedProxies;
import dev.roomhub.gateway.signin.KeySource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The kinds of value that options take. Each refusal says what would have been right. */
final class OptionValues {
  private static final int MAX_PORT = 65_535;

  /** About 30 years: adding it to a clock reading cannot overflow. */
  private static final long MAX_MILLIS = 1_000_000_000_000L;

  private OptionValues() {}

  static final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) number(text, 0, MAX_PORT, "a port from 0 to " + MAX_PORT);
    }
  }

  static final class Millis implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return number(text, 0, MAX_MILLIS, "a whole number of milliseconds from 0 to 10^12");
    }
  }

  static final class Bytes implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) number(text, 1, Integer.MAX_VALUE, "a whole number of bytes, 1 or more");
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) number(text, 1, Integer.MAX_VALUE, "a whole number, 1 or more");
    }
  }

  static final class Address implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        return InetAddress.getByName(text.strip()).getHostAddress();
      } catch (UnknownHostException e) {
        throw not(text, "an IP address or a known host name");
      }
    }
  }

  static final class Range implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        TrustedProxies unused = new TrustedProxies(List.of(text));
        return text;
      } catch (IllegalArgumentException e) {
        throw not(text, "an IP address or a range such as 10.0.0.0/8");
      }
    }
  }

  static final class Member implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String member = text.strip();
      if (!hostUri("//" + member, text, "HOST:PORT").getRawPath().isEmpty()) {
        throw not(text, "HOST:PORT");
      }
      return member;
    }
  }

  /** Takes any pasted link and keeps what a browser would send as its origin. */
  static final class Origin implements ITypeConverter<String> {
    private static final String PATTERN = "a pattern such as https://*.example.com";
    private static final Pattern SUBDOMAINS =
        Pattern.compile("([a-z][a-z0-9+.-]*://)\\*\\.([^*@/?#]+)([/?#][^*]*)?");
    private static final Pattern STAR_IN_SITE = Pattern.compile("([^/]*//)?[^/?#]*\\*.*");
    private static final Pattern IP_ADDRESS = Pattern.compile("[\\d.]+|\\[.*");

    /** Endings under which anyone can have a name: com, and the likes of co.uk. */
    private static final Pattern OPEN_TO_ALL =
        Pattern.compile("(?!localhost$)[^.]+\\.?|(ac|co|com|edu|gov|ne|net|or|org)\\.[a-z]{2}\\.?");

    @Override
    public String convert(String text) {
      String origin = text.strip().toLowerCase(Locale.ROOT);
      if (origin.equals("*") || origin.equals("null")) {
        return origin;
      }
      if (!STAR_IN_SITE.matcher(origin).matches()) {
        return asSent(hostUri(origin, text, "an origin such as https://example.com"), "");
      }
      Matcher pattern = SUBDOMAINS.matcher(origin);
      if (!pattern.matches()) {
        throw not(text, PATTERN);
      }
      URI site = hostUri(pattern.group(1) + pattern.group(2), text, PATTERN);
      if (IP_ADDRESS.matcher(site.getHost()).matches()) {
        throw not(text, PATTERN);
      }
      if (OPEN_TO_ALL.matcher(site.getHost()).matches()) {
        throw new TypeConversionException(
            "'" + text + "' is too wide: name one site, as in https://*.example.com");
      }
      return asSent(site, "*.");
    }

    private static String asSent(URI uri, String subdomains) {
      int usualPort = "https".equals(uri.getScheme()) ? 443 : 80;
      boolean showPort = uri.getPort() != -1 && uri.getPort() != usualPort;
      return uri.getScheme()
          + "://"
          + subdomains
          + uri.getHost()
          + (showPort ? ":" + uri.getPort() : "");
    }
  }

  /** Compared with a token's letter for letter, so only the spaces around it go. */
  static final class Keys implements ITypeConverter<KeySource> {
    @Override
    public KeySource convert(String text) {
      try {
        return KeySource.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class ClaimText implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (text.isBlank()) {
        throw new TypeConversionException("a value is empty");
      }
      return text.strip();
    }
  }

  /** Read here first, since Hazelcast reports broken XML on several lines of its own. */
  static final class XmlFile implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) throws IOException, ParserConfigurationException {
      Path file = Path.of(text).toAbsolutePath();
      if (!Files.isRegularFile(file)) {
        throw new TypeConversionException("there is no file " + file);
      }
      try {
        SAXParserFactory parsers = SAXParserFactory.newInstance();
        parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        parsers.newSAXParser().parse(file.toFile(), new DefaultHandler());
        return file;
      } catch (SAXException e) {
        throw not(text, "well-formed XML: " + e.getMessage());
      }
    }
  }

  static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "1", "yes", "on" -> true;
      case "false", "0", "no", "off" -> false;
      default -> throw not(text, "true or false");
    };
  }

  private static long number(String text, long min, long max, String expected) {
    try {
      long value = Long.parseLong(text.strip());
      if (value < min || value > max) {
        throw not(text, expected);
      }
      return value;
    } catch (NumberFormatException e) {
      throw not(text, expected);
    }
  }

  private static URI hostUri(String uri, String text, String expected) {
    try {
      URI parsed = new URI(uri);
      if (parsed.getHost() == null || parsed.getPort() > MAX_PORT) {
        throw not(text, expected);
      }
      return parsed;
    } catch (URISyntaxException e) {
      throw not(text, expected);
    }
  }

  private static TypeConversionException not(String text, String expected) {
    return new TypeConversionException("'" + text + "' is not " + expected);
  }
}
