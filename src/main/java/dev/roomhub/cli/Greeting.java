package dev.roomhub.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a hub prints once it is ready: the address to open here, and the one for a phone. */
public final class Greeting {
  private Greeting() {}

  /** {@code withoutNode} names the examples whose referees cannot run. */
  public static String text(HubOptions options, int port, List<String> withoutNode) {
    InetAddress bound = address(options.bind());
    List<String> lines = new ArrayList<>();
    lines.add("Roomhub is ready at " + localUrl(options.bind(), port));
    boolean isBehindProxy = !options.trustedProxies().isEmpty();
    if (bound.isLoopbackAddress() && !isBehindProxy) {
      lines.add("To play from a phone on the same network, start it with --bind 0.0.0.0");
    }
    for (String url : phoneUrls(options.bind(), port)) {
      lines.add("On a phone on the same network, open " + url);
    }
    lines.addAll(options.notes());
    if (options.command().devGame() != null) {
      lines.add("That page is the playground. It reloads when you save a file of the game.");
    }
    if (!withoutNode.isEmpty()) {
      lines.add(
          "Node.js 20 or newer is not on PATH, so these examples have no referee and a player's browser hosts them: "
              + String.join(", ", withoutNode));
    }
    Path games = options.games();
    if (games != null && Files.exists(games.resolve("index.html"))) {
      lines.add("--games looks like one game. Give it the folder that holds the game's folder.");
    }
    return String.join(System.lineSeparator(), lines);
  }

  /** The addresses at which other devices reach a port that listens on {@code bind}. */
  public static List<String> phoneUrls(String bind, int port) {
    InetAddress bound = address(bind);
    List<InetAddress> all = bound.isAnyLocalAddress() ? networkAddresses() : List.of(bound);
    return all.stream().filter(a -> !a.isLoopbackAddress()).map(a -> url(a, port)).toList();
  }

  /** The address at which this machine reaches a port that listens on {@code bind}. */
  public static String localUrl(String bind, int port) {
    InetAddress bound = address(bind);
    return url(bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, port);
  }

  private static InetAddress address(String numeric) {
    return new InetSocketAddress(numeric, 0).getAddress();
  }

  private static String url(InetAddress address, int port) {
    String host = address.getHostAddress();
    return "http://"
        + (address instanceof Inet4Address ? host : "[" + host + "]")
        + ":"
        + port
        + "/";
  }

  private static List<InetAddress> networkAddresses() {
    try {
      List<InetAddress> addresses = new ArrayList<>();
      for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        if (card.isUp() && !card.isLoopback()) {
          card.inetAddresses().filter(Inet4Address.class::isInstance).forEach(addresses::add);
        }
      }
      return addresses;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
