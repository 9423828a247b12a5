package dev.roomhub.gateway.signin;

import io.vertx.core.Vertx;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that are in force at one time. It never changes, and any thread may use it. */
final class KeySet {
  static final KeySet EMPTY = new KeySet(null, Set.of());

  /** {"alg":"none"} and {"sub":"a"}. */
  private static final String UNSIGNED = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0";

  /** Stands for a key without an id, which is tried whatever id a token names. */
  private static final String ANY_ID = "";

  /** A token that names no key is tried against each. */
  private static final int MOST_PUBLISHED = 256;

  private final @Nullable JWTAuth library;
  private final Set<String> ids;

  private KeySet(@Nullable JWTAuth library, Set<String> ids) {
    this.library = library;
    this.ids = ids;
  }

  /**
   * The keys in those bytes.
   *
   * @throws IllegalArgumentException with a one-line reason, unless they hold some or an empty set
   */
  static KeySet read(Vertx vertx, byte[] bytes, AuthKey.Trust trust) {
    JWTAuthOptions keys = AuthKey.read(bytes, trust);
    if (keys == null) {
      return EMPTY;
    }
    List<String> ids = idsOf(keys);
    if (trust == AuthKey.Trust.PUBLISHED && ids.size() > MOST_PUBLISHED) {
      throw new IllegalArgumentException("it has more than " + MOST_PUBLISHED + " keys");
    }
    JWTOptions timesCheckedElsewhere = new JWTOptions().setIgnoreExpiration(true);
    JWTAuth library = JWTAuth.create(vertx, keys.setJWTOptions(timesCheckedElsewhere));
    // The library skips keys that it cannot use, and with none left it takes unsigned tokens.
    if (library.authenticate(new TokenCredentials(UNSIGNED)).succeeded()) {
      throw noKey();
    }
    return new KeySet(library, Set.copyOf(ids));
  }

  private static List<String> idsOf(JWTAuthOptions keys) {
    List<String> ids = new ArrayList<>();
    if (keys.getJwks() != null) {
      keys.getJwks().forEach(key -> ids.add(idOr(key.getString("kid"))));
    }
    if (keys.getPubSecKeys() != null) {
      keys.getPubSecKeys().forEach(key -> ids.add(idOr(key.getId())));
    }
    return ids;
  }

  private static String idOr(@Nullable String id) {
    return id == null ? ANY_ID : id;
  }

  static IllegalArgumentException noKey() {
    return new IllegalArgumentException("it holds no key that can check a signature");
  }

  boolean isEmpty() {
    return library == null;
  }

  boolean hasKeyFor(String id) {
    return ids.contains(id) || ids.contains(ANY_ID);
  }

  /** The library answers at once, since it has its keys. */
  boolean signed(String token) {
    return library != null && library.authenticate(new TokenCredentials(token)).succeeded();
  }
}
