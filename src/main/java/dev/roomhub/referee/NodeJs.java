package dev.roomhub.referee;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The machine's Node.js, and how a referee's process is started in it. Calls block. */
final class NodeJs {
  private static final int OLDEST = 20;
  private static final long ANSWER_SECONDS = 30;

  private static final String ASK =
      "[process.execPath,parseInt(process.versions.node),['--permission','--experimental-permission']"
          + ".find(f=>process.allowedNodeEnvironmentFlags.has(f))].join('\\n')";

  /** The program comes ahead of the requests, so that it needs no file, and leaves none. */
  private static final String BOOT =
      "{const b=Buffer.alloc(%s);for(let n=0;n<b.length;)n+=fs.readSync(0,b,n,b.length-n)||process.exit();"
          + "vm.compileFunction(b.toString(),['require'],{filename:'roomhub'})(require)}";

  private static final List<String> FLAGS =
      List.of(
          "--experimental-vm-modules",
          // The cache would keep every room's modules, and with them all that the room held.
          "--no-compilation-cache",
          // Or any function that a game is given would lead it to the process.
          "--disallow-code-generation-from-strings",
          "--allow-worker",
          "--expose-gc",
          // Above the process's own limit, which knows the room to blame.
          "--max-old-space-size=4096",
          // Its helper threads would spend more time on finding work than they save.
          "--no-parallel-scavenge",
          "--no-warnings");

  private final String executable;
  private final String sandboxFlag;
  private final byte[] program;

  private NodeJs(String executable, String sandboxFlag) throws IOException {
    this.executable = executable;
    this.sandboxFlag = sandboxFlag;
    try (InputStream in = NodeJs.class.getResourceAsStream("/referee/runtime.js")) {
      program = Objects.requireNonNull(in).readAllBytes();
    }
  }

  /**
   * Null when PATH has none that is new enough. It is asked for its own place, since a version
   * manager's stand-in does not run without an environment.
   */
  static @Nullable NodeJs find() {
    ProcessBuilder ask = new ProcessBuilder("node", "-p", ASK).redirectError(Redirect.DISCARD);
    ask.environment().remove("NODE_OPTIONS");
    try {
      Process node = ask.start();
      if (!node.waitFor(ANSWER_SECONDS, TimeUnit.SECONDS)) {
        node.destroyForcibly();
        return null;
      }
      List<String> said = node.inputReader().lines().toList();
      return said.size() == 3 && Integer.parseInt(said.get(1)) >= OLDEST
          ? new NodeJs(said.get(0), said.get(2))
          : null;
    } catch (IOException | NumberFormatException | InterruptedException none) {
      return null;
    }
  }

  /** It has no environment and may open no file. Its command ends in the game's name. */
  Process start(String game) throws IOException {
    List<String> command = new ArrayList<>(List.of(executable, sandboxFlag));
    command.addAll(FLAGS);
    command.addAll(List.of("-e", BOOT.formatted(program.length), "--", "roomhub-referee", game));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    return builder.start();
  }

  /** What a process that has been started reads first. */
  byte[] program() {
    return program;
  }
}
