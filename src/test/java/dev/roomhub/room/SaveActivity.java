package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.room.saves.SaveRequest;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A save that was acknowledged is on disk, and an older one never takes a newer one's place. */
final class SaveActivity implements Activity {
  private final Table table;

  /** For each page, the step that each unanswered request saved. */
  private final Map<Page, Map<Long, Integer>> unanswered = new HashMap<>();

  private long acknowledged;

  SaveActivity(Table table) {
    this.table = table;
  }

  @Override
  public void loaded(Page page) {
    unanswered.put(page, new HashMap<>());
  }

  @Override
  public void play(Page page, int step) {
    if (page.hosting != null) {
      unanswered.get(page).put(page.saveFrom(page.match(), page.epoch(), "" + step), step);
    }
  }

  @Override
  public void received(Page page) {
    unanswered
        .get(page)
        .entrySet()
        .removeIf(save -> isAnswered(page.answers.get(save.getKey()), save.getValue()));
  }

  private boolean isAnswered(JsonNode answer, int step) {
    if (answer != null && answer.get("ok").asBoolean()) {
      acknowledged++;
      assertThat(table.saves.values())
          .as("on disk when the save of step %d is acknowledged", step)
          .anyMatch(json -> Integer.parseInt(json) >= step);
    }
    return answer != null;
  }

  @Override
  public void check(List<Page> pages, Page witness, Map<String, Long> seen) {
    Map<SaveRequest.Key, List<Integer>> written = new HashMap<>();
    for (SaveRequest.Write write : table.writes) {
      written
          .computeIfAbsent(write.key(), key -> new ArrayList<>())
          .add(Integer.valueOf(write.json()));
    }
    written.values().forEach(steps -> assertThat(steps).as("the order of writes").isSorted());
    seen.merge("acknowledged saves", acknowledged, Long::sum);

    Page host = pages.stream().filter(page -> page.hosting != null).findFirst().orElseThrow();
    assertThat(table.grants(host, host.start())).isTrue();
    assertThat(table.grants(host, host.saveFrom(host.match(), host.epoch(), "1000000"))).isTrue();
    assertThat(
            table.grants(host, host.ask("'t': 'start', 'resume': true, 'match': " + host.match())))
        .isTrue();
    assertThat(witness.mirror.saved).as("what Continue loaded").isEqualTo(new Value.Num(1_000_000));
  }
}
