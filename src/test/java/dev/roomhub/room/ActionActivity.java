package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.binary.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Each action gets a verdict, and counts once if that says so and never if not. */
final class ActionActivity implements Activity {
  private final Random random;
  private final List<Page.Action> actions = new ArrayList<>();
  private final Map<Page, List<Page.Action>> awaited = new HashMap<>();

  ActionActivity(Random random) {
    this.random = random;
  }

  @Override
  public void loaded(Page page) {
    awaited.put(page, new ArrayList<>());
  }

  @Override
  public void departed(Page page) {
    awaited.remove(page);
  }

  @Override
  public void play(Page page, int step) {
    Page.Action action = page.act((random.nextInt(3) == 0 ? "no" : "count") + step);
    actions.add(action);
    awaited.get(page).add(action);
  }

  @Override
  public void check(List<Page> pages, Page witness, Map<String, Long> seen) {
    awaited.values().forEach(own -> assertThat(own).allMatch(action -> action.verdict != null));
    boolean isOver = witness.room.hasNonNull("result");
    for (Page.Action action : actions) {
      int count = Hosting.count(witness.shared(), action.name);
      if (action.match != witness.match() || (isOver && action.verdict == Verdict.MATCH_OVER)) {
        assertThat(count).as(action.name).isZero();
      } else if (action.verdict == null) {
        assertThat(count).as(action.name).isBetween(0, 1);
      } else {
        boolean wanted = action.name.startsWith("count");
        assertThat(action.verdict)
            .as(action.name)
            .isEqualTo(wanted ? Verdict.ACCEPTED : Verdict.REFUSED);
        assertThat(count).as(action.name).isEqualTo(wanted ? 1 : 0);
        seen.merge("accepted actions", (long) count, Long::sum);
      }
    }
  }
}
