package dev.roomhub.protocol.control;

/** Who is behind a page: a guest, known by a browser's secret, or a user with a token's subject. */
public record Person(boolean signedIn, String secretOrSubject) {
  /** Sets a subject apart from every guest's secret, which has to be printable. */
  private static final String USER = "\n";

  /** Begins a user's {@link #digest}. */
  public static final String USER_DIGEST = "user-";

  /** The person of a {@link #key}. */
  public static Person ofKey(String key) {
    boolean signedIn = key.startsWith(USER);
    return new Person(signedIn, signedIn ? key.substring(USER.length()) : key);
  }

  /** One text for each person. Saves are stored under its digest, so it never changes. */
  public String key() {
    return signedIn ? USER + secretOrSubject : secretOrSubject;
  }

  /** Stands for them in rooms and in the database, without giving their secret or subject away. */
  public String digest() {
    return (signedIn ? USER_DIGEST : "") + Digests.of("person " + key(), 16);
  }

  /** Without the secret, should it ever reach a log. */
  @Override
  public String toString() {
    return signedIn ? "a user" : "a guest";
  }
}
