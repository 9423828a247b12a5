package dev.roomhub.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The command {@code vendor}: copies the npm package and this jar into a project. Neither is on a
 * registry, and with copies the project depends on no other folder.
 */
public final class Vendor {
  static final String PACKAGE = "vendor/roomhub.tgz";
  static final String JAR = "vendor/roomhub.jar";

  private Vendor() {}

  /** Replaces older copies. Returns what to tell the author. */
  public static String update(Path project) {
    if (!Files.isRegularFile(project.resolve("package.json"))) {
      throw new UsageException(
          "vendor: there is no "
              + project.resolve("package.json").toAbsolutePath()
              + "; 'new DIR --template NAME' writes a project");
    }
    try {
      return """
          %sThis Roomhub is now in %s. In the project, run:
            npm install ./%s\
          """
          .formatted(copyInto(project), project.resolve("vendor"), PACKAGE);
    } catch (IOException e) {
      throw new UsageException("Cannot write into " + project + ": " + e, e);
    }
  }

  /** Returns a line for the author if there is no jar to copy, and else nothing. */
  static String copyInto(Path project) throws IOException {
    Files.createDirectories(project.resolve("vendor"));
    replace(project.resolve(PACKAGE), NewGame.resource("roomhub.tgz"));
    Path jar = ownCode();
    if (!Files.isRegularFile(jar)) {
      return "This hub runs from no jar, so the project has none. Set ROOMHUB_JAR to one.\n";
    }
    replace(project.resolve(JAR), Files.newInputStream(jar));
    return "";
  }

  /** A hub that runs from the old jar keeps a replaced file, but breaks on a rewritten one. */
  private static void replace(Path file, InputStream content) throws IOException {
    Path draft = file.resolveSibling("." + file.getFileName() + ".draft");
    try (content) {
      Files.copy(content, draft, REPLACE_EXISTING);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path ownCode() throws IOException {
    try {
      return Path.of(Vendor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
