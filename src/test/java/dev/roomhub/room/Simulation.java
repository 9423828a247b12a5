package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One room and five pages under every kind of trouble, all drawn from one seed. */
final class Simulation {
  private static final int STEPS = 1_500;

  private final Random random;
  private final Table table;
  private final List<Page.Action> actions = new ArrayList<>();

  /** The actions whose page still waits for them; a reload forgets. */
  private final Map<Page, List<Page.Action>> awaited = new HashMap<>();

  private final boolean nodesDie;

  Simulation(long seed, boolean nodesDie) {
    random = new Random(seed);
    this.nodesDie = nodesDie;
    table = new Table(nodesDie ? Table.DURABLE : Table.LONE, "");
  }

  /** Returns how many actions of the last match were accepted. */
  long run() {
    for (int i = 0; i < 5; i++) {
      awaited.put(table.join(), new ArrayList<>());
    }
    for (int step = 0; step < STEPS; step++) {
      Page page = table.pages.get(random.nextInt(table.pages.size()));
      deliverSome();
      play(page, step);
      disturb(page);
      checkSecrets(page);
    }
    calmDown();
    checkCopies();
    return checkActions();
  }

  private void deliverSome() {
    for (Table.Socket socket : List.copyOf(table.sockets)) {
      for (int count = random.nextInt(4) - 1; count > 0; count--) {
        table.deliverUp(socket);
      }
      for (int count = random.nextInt(6) - 2; count > 0; count--) {
        table.deliverDown(socket);
      }
    }
    if (random.nextInt(3) == 0) {
      table.finishCheckpoint();
    }
    if (random.nextInt(4) == 0) {
      table.tick();
    }
  }

  private void play(Page page, int step) {
    int choice = random.nextInt(10);
    if (choice < 3 && page.online) {
      Page.Action action = page.act((choice == 0 ? "no" : "count") + step);
      actions.add(action);
      awaited.get(page).add(action);
    } else if (choice < 6) {
      page.move(random.nextInt(100_000) / 1000.0);
    } else if (page.hosting != null) {
      Hosting host = page.hosting;
      host.shared = (ObjectValue) Values.randomPatch(random, 2).applyTo(host.shared);
      String someone = table.pages.get(random.nextInt(table.pages.size())).id();
      host.secrets = Values.merge(host.secrets, "{'" + someone + "': " + step + ", 'deck': 1}");
      page.flush();
    }
  }

  private void disturb(Page page) {
    assertThat(page.closed == null || page.closed.code() == CloseCode.MOVED)
        .as("closed as %s", page.closed)
        .isTrue();
    if (page.socket == null) {
      if (random.nextInt(3) == 0) {
        page.dial();
      }
      return;
    }
    switch (random.nextInt(120)) {
      case 0, 1 -> page.hangUp();
      case 2 -> {
        // What it had sent is lost with the link.
        page.socket.up.clear();
        page.hangUp();
      }
      case 3 -> page.dial();
      case 4 -> reload(page);
      case 5, 6 -> page.say("{'t': 'presence', 'state': 'hidden'}");
      case 7, 8, 9 -> page.say("{'t': 'presence', 'state': 'visible'}");
      case 10, 11 -> page.say("{'t': 'rate', 'div': " + (1 << random.nextInt(3)) + "}");
      case 12, 13, 14 ->
          table.room.pace(
              page.socket.link, 1 << random.nextInt(3), random.nextBoolean(), table.now);
      case 15 -> restartSometimes(page);
      case 16 -> loseNode();
      default -> {}
    }
  }

  private void reload(Page page) {
    // The test's links can be so slow that a page's join would arrive after its successor's.
    if (table.sockets.stream().allMatch(socket -> socket.joined || socket.up.size() < 1)) {
      awaited.get(page).clear();
      page.reload();
    }
  }

  private void restartSometimes(Page page) {
    if (random.nextInt(3) == 0) {
      page.ask("'t': 'start', 'save': false, 'match': " + page.match());
    }
  }

  private void loseNode() {
    if (nodesDie) {
      boolean lastWriteLanded = table.checkpointInFlight != null && random.nextBoolean();
      table.failOver(lastWriteLanded ? table.checkpointInFlight : table.keptCheckpoint);
    }
  }

  private void calmDown() {
    table.settle();
    table.pages.stream().filter(page -> page.socket == null).forEach(Page::dial);
    table.pass(1_500);
    for (Page page : table.pages) {
      table.room.pace(page.socket.link, 1, false, table.now);
    }
    table.pass(1_000);
  }

  private void checkSecrets(Page page) {
    // A frame with the secrets goes just ahead of the news that its reader hosts, and the reverse.
    if (page.online && page.hosting == null && page.socket.down.isEmpty()) {
      assertThat(page.mirror.secrets.toMap().keySet()).isSubsetOf(page.id());
    }
  }

  private void checkCopies() {
    Page witness = table.join();
    table.pass(500);
    assertThat(table.pages).filteredOn(page -> page.hosting != null).hasSize(1);
    for (Page page : table.pages) {
      assertThat(page.shared()).isEqualTo(witness.mirror.of(Mirror.SHARED));
      assertThat(page.mirror.of(Mirror.SHARED)).isEqualTo(witness.mirror.of(Mirror.SHARED));
      assertThat(page.players).isEqualTo(witness.players).hasSize(6);
      assertThat(page.room.get("host")).isEqualTo(witness.room.get("host"));
      for (Page other : table.pages) {
        assertThat(page.mirror.of(other.number)).isEqualTo(other.mine);
      }
    }
  }

  private long checkActions() {
    Page witness = table.pages.get(5);
    awaited.values().forEach(own -> assertThat(own).allMatch(action -> action.verdict != null));
    for (Page.Action action : actions) {
      int count = Hosting.count(witness.shared(), action.name);
      if (action.verdict == null) {
        assertThat(count).as(action.name).isBetween(0, 1);
      } else if (action.match == witness.match()) {
        boolean wanted = action.name.startsWith("count");
        assertThat(action.verdict)
            .as(action.name)
            .isEqualTo(wanted ? Verdict.ACCEPTED : Verdict.REFUSED);
        assertThat(count).as(action.name).isEqualTo(wanted ? 1 : 0);
      } else {
        assertThat(count).as(action.name).isZero();
      }
    }
    return actions.stream()
        .filter(action -> action.match == witness.match() && action.verdict == Verdict.ACCEPTED)
        .count();
  }
}
