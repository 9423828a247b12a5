package dev.roomhub.gateway.signin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What {@code --auth-key} names. Its {@code toString} is fit for a log. */
public sealed interface KeySource permits KeySource.File, KeyUrl {
  /**
   * Reads the option's value.
   *
   * @throws IllegalArgumentException with a reason that does not quote it
   */
  static KeySource parse(String text) {
    return Pattern.compile("\\s*[A-Za-z]{2,}://").matcher(text).lookingAt()
        ? new KeyUrl(text.strip())
        : new File(Path.of(text));
  }

  /**
   * Blocks.
   *
   * @throws IOException with a reason that can follow the source's name
   */
  byte[] read() throws IOException;

  /** A file on this node. */
  record File(Path path) implements KeySource {
    @Override
    public byte[] read() throws IOException {
      try {
        return Files.readAllBytes(path);
      } catch (IOException e) {
        throw new IOException(Files.exists(path) ? "it does not open" : "there is no such file", e);
      }
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }
}
