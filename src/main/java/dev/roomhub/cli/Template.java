package dev.roomhub.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The Vite projects that {@code new} can write. */
public enum Template {
  REACT,
  PHASER;

  static Template named(String name) {
    List<Template> all = Arrays.asList(values());
    return all.stream()
        .filter(template -> template.toString().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new UsageException(
                    "--template: there is no '%s'; the templates are %s"
                        .formatted(
                            name, String.join(", ", all.stream().map(String::valueOf).toList()))));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
