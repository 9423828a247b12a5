package dev.roomhub.progress;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a board, as one person sees it. */
public record BoardView(List<Row> rows, @Nullable Row me) {
  /** Ranks count from 1, and no two rows share one. */
  public record Row(long rank, String name, double value, boolean you) {}
}
