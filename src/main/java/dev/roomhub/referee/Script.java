package dev.roomhub.referee;

import dev.roomhub.protocol.control.Spec;
import java.util.List;

/**
 * One version of a game's referee. It holds its sources, so it runs the same whatever happens to
 * the folder.
 *
 * @param sources what a process is sent to load it
 * @param specs those of its calls of {@code Game}
 */
public record Script(String sources, List<Spec> specs) {
  public boolean declares(Spec spec) {
    return specs.stream().anyMatch(own -> own.key().equals(spec.key()));
  }

  /** Without the sources, should it ever reach a log. */
  @Override
  public String toString() {
    return "Script";
  }
}
