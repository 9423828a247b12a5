package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Values;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fields, shared state and the room's own news converge, and secrets reach only whom they may. */
final class StateActivity implements Activity {
  private final Random random;

  StateActivity(Random random) {
    this.random = random;
  }

  @Override
  public void received(Page page) {
    // A frame with the secrets goes just ahead of the news that its reader hosts, and the reverse.
    if (page.online && page.hosting == null && page.socket.down.isEmpty()) {
      assertThat(page.mirror.secrets.toMap().keySet()).isSubsetOf(page.id());
    }
  }

  @Override
  public void play(Page page, int step) {
    Hosting host = page.hosting;
    if (host != null) {
      host.shared = (ObjectValue) Values.randomPatch(random, 2).applyTo(host.shared);
      List<JsonNode> players = List.copyOf(page.players.values());
      String someone = players.get(random.nextInt(players.size())).get("id").asText();
      host.secrets = Values.merge(host.secrets, "{'" + someone + "': " + step + ", 'deck': 1}");
    }
    page.move(random.nextInt(100_000) / 1000.0);
  }

  @Override
  public void check(List<Page> pages, Page witness, Map<String, Long> seen) {
    assertThat(pages).filteredOn(page -> page.hosting != null).hasSize(1);
    for (Page page : pages) {
      assertThat(page.shared()).isEqualTo(witness.mirror.of(Mirror.SHARED));
      assertThat(page.mirror.of(Mirror.SHARED)).isEqualTo(witness.mirror.of(Mirror.SHARED));
      assertThat(page.players).isEqualTo(witness.players);
      assertThat(page.players.values())
          .filteredOn(each -> !each.get("id").asText().startsWith("bot"))
          .hasSize(pages.size() + 1);
      for (String field : List.of("host", "epoch", "leader", "match", "phase", "result")) {
        assertThat(page.room.get(field)).as(field).isEqualTo(witness.room.get(field));
      }
      for (Page other : pages) {
        assertThat(page.mirror.of(other.number)).isEqualTo(other.mine);
      }
    }
    seen.merge("host moves", witness.epoch() - 1, Long::sum);
  }
}
