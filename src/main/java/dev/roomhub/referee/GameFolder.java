package dev.roomhub.referee;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A game's folder that holds a referee.js, as it is at each call. Calls block. */
public interface GameFolder {
  String ENTRY = "referee.js";

  /** Where two games declare one namespace, the later of these has it. */
  enum Rank {
    BUILT_IN,
    ADDED,
    IN_DEVELOPMENT,
    /** A dev server's, which reloads pages in mid-match, and shows what the rules report. */
    ATTACHED
  }

  interface Finder {
    /** Each folder once, however many names it has. */
    List<GameFolder> withReferees() throws IOException;
  }

  String name();

  Rank rank();

  /** Changes whenever that file does; empty while there is none. */
  String stamp(String path);

  /** Null if there is no such file. */
  @Nullable String read(String path) throws IOException;

  /** What a browser makes its page's title; empty without one. */
  String title() throws IOException;
}
