package dev.roomhub.referee;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Spec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What came of loading a folder's referee.js in a process of its own.
 *
 * @param stamps of every file that it looked for, as they were before each was read
 * @param script null if it did not load
 * @param problem why not
 * @param namespaces those that it declared; after a failure also the one that its title suggests
 */
record Trial(
    Map<String, String> stamps,
    @Nullable Script script,
    @Nullable Report problem,
    Set<String> namespaces) {
  private static final String PAGE = "index.html";

  /** Blocks. Each round finds the files that the last round's import. */
  static Trial of(GameFolder folder, Child child) {
    Map<String, String> stamps = new HashMap<>();
    try {
      stamps.put(PAGE, folder.stamp(PAGE));
      ObjectNode sources = Json.MAPPER.createObjectNode().put("title", folder.title());
      sources.put("console", folder.rank() == GameFolder.Rank.IN_DEVELOPMENT);
      ObjectNode files = sources.putObject("files");
      List<String> wanted = List.of(GameFolder.ENTRY);
      while (true) {
        for (String path : wanted) {
          stamps.put(path, folder.stamp(path));
          files.put(path, folder.read(path));
        }
        Reply reply = load(child, sources.toString());
        JsonNode found = Json.parse(reply.text());
        wanted = found.path("unknown").valueStream().map(JsonNode::asText).toList();
        if (wanted.isEmpty()) {
          return concluded(stamps, sources, found, reply.micros());
        }
      }
    } catch (IOException | Refusal e) {
      return failed(stamps, String.valueOf(e.getMessage()));
    }
  }

  static Trial failed(Map<String, String> stamps, String why) {
    return new Trial(stamps, null, Report.error(why), Set.of());
  }

  boolean isOutdated(GameFolder folder) {
    return stamps.entrySet().stream()
        .anyMatch(file -> !folder.stamp(file.getKey()).equals(file.getValue()));
  }

  private static Reply load(Child child, String sources) throws IOException {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    child.ask(Child.Kind.LOAD, 0, out -> out.writeString(sources), reply::complete);
    CompletableFuture.anyOf(reply, child.ended()).join();
    if (!reply.isDone()) {
      boolean greedy = child.ended().join().fault() == Fault.MEMORY;
      throw new IOException(
          greedy ? "It takes too much memory as it loads." : "It does not finish loading.");
    }
    return reply.join();
  }

  private static Trial concluded(
      Map<String, String> stamps, ObjectNode sources, JsonNode found, long micros) {
    Set<String> namespaces =
        found.path("namespaces").valueStream().map(JsonNode::asText).collect(toSet());
    if (found.has("error")) {
      return new Trial(stamps, null, Report.from(found.path("error")), namespaces);
    }
    List<Spec> specs = found.path("specs").valueStream().map(Spec::parse).toList();
    return new Trial(stamps, new Script(sources, specs, micros), null, namespaces);
  }
}
