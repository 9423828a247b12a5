package dev.roomhub.referee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.codec.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a hub under {@code attach} talks to the dev server that started it, in lines of JSON: {@code
 * {"report"}} for what the rules throw and print, and {@code {"problem"}} to answer each line that
 * comes in, once the folder's referee.js has been tried. The problem is null if it loads.
 */
public final class DevServerPipe {
  private DevServerPipe() {}

  static void report(Report report) {
    send("report", report);
  }

  /** Returns when the dev server closes the pipe, as the system does for one that is killed. */
  public static void answerUntilClosed(Referees referees) {
    try {
      for (int next = System.in.read(); next >= 0; next = System.in.read()) {
        if (next == '\n') {
          send("problem", referees.awaitEdits());
        }
      }
    } catch (IOException broken) {
      // As good as closed.
    }
  }

  private static void send(String kind, @Nullable Report report) {
    String line = Json.MAPPER.createObjectNode().set(kind, Json.MAPPER.valueToTree(report)) + "\n";
    // As bytes, since the stream's own encoding is the locale's.
    System.out.writeBytes(line.getBytes(UTF_8));
    System.out.flush();
  }
}
