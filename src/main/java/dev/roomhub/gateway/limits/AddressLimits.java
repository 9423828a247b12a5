package dev.roomhub.gateway.limits;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each client address has used of this node, with room for a school. Any thread may call. */
public final class AddressLimits {
  static final int SOCKETS = 1_000;

  /** Addresses without a socket. Past this the one that left longest ago is forgotten. */
  static final int REMEMBERED = 8_192;

  public enum Use {
    DIALS(100, 2_000, "new connections"),
    ROOMS(1, 300, "new rooms"),
    GUESSES(1, 300, "unknown room codes"),
    READS(100, 2_000, "requests for profiles and boards"),
    SAVE_BYTES(256 * 1024, 32 * 1024 * 1024, "saves");

    private final int perSecond;
    private final int burst;
    private final String what;

    Use(int perSecond, int burst, String what) {
      this.perSecond = perSecond;
      this.burst = burst;
      this.what = what;
    }

    public Refusal refusal() {
      return tooMany(what);
    }
  }

  private final Map<String, Address> connected = new HashMap<>();
  private final Map<String, Address> remembered = new LinkedHashMap<>();

  /** One address's allowances. One without a name has no limits. */
  public static final class Address {
    private final @Nullable String name;
    private final Map<Use, TokenBucket> buckets = new EnumMap<>(Use.class);
    private int sockets;

    private Address(@Nullable String name) {
      this.name = name;
    }

    synchronized boolean take(Use use, int amount, long now) {
      return name == null || bucket(use).take(amount, (double) now);
    }

    synchronized void giveBack(Use use, int amount) {
      bucket(use).giveBack(amount);
    }

    private TokenBucket bucket(Use use) {
      return buckets.computeIfAbsent(use, key -> new TokenBucket(use.perSecond, use.burst));
    }
  }

  /** Counts a socket until {@link #closed}, even one that {@link #admit} then refuses. */
  public synchronized Address opened(@Nullable String name) {
    if (name == null) {
      return new Address(null);
    }
    Address known = remembered.remove(name);
    Address address =
        connected.computeIfAbsent(name, key -> known == null ? new Address(key) : known);
    address.sockets++;
    return address;
  }

  /** Why the socket that was just opened cannot stay, if it cannot. */
  public synchronized @Nullable Refusal admit(Address address, long now) {
    if (address.sockets > SOCKETS) {
      return tooMany("open connections");
    }
    return address.take(Use.DIALS, 1, now) ? null : Use.DIALS.refusal();
  }

  public synchronized void closed(Address address) {
    if (address.name != null && --address.sockets == 0) {
      connected.remove(address.name);
      remembered.put(address.name, address);
      if (remembered.size() > REMEMBERED) {
        remembered.remove(remembered.keySet().iterator().next());
      }
    }
  }

  synchronized int size() {
    return connected.size() + remembered.size();
  }

  private static Refusal tooMany(String what) {
    return new Refusal(
        CloseCode.BUSY, "Over the limit: too many " + what + " from your address. Try again soon.");
  }
}
