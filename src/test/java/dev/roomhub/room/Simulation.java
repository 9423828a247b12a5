package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** One room and five pages under every kind of trouble, all drawn from one seed. */
final class Simulation {
  private static final int STEPS = 1_500;
  private static final int PAGES = 5;
  private static final Set<CloseCode> DEPARTURES =
      Set.of(CloseCode.LEFT, CloseCode.GONE, CloseCode.KICKED);

  private final Random random;
  private final Table table;
  private final boolean nodesDie;
  private final List<Activity> activities;
  private final Map<String, Long> seen;
  private final List<Page> pages = new ArrayList<>();

  /** Those who have said that they leave, or whom the leader has asked to remove. */
  private final Set<Page> mayDepart = new HashSet<>();

  /** {@code seen} counts what the run got to check. */
  Simulation(long seed, RoomSettings settings, String options, Map<String, Long> seen) {
    random = new Random(seed);
    nodesDie = settings.durable();
    table = new Table(settings, ", 'max': 32" + options);
    this.seen = seen;
    // Saves come last, since their check starts new matches.
    activities =
        List.of(
            new StateActivity(random),
            new ActionActivity(random),
            new ThingActivity(random, options.contains("view")),
            new SaveActivity(table));
  }

  void run() {
    for (int i = 0; i < PAGES; i++) {
      arrive();
      table.settle();
    }
    table.grants(pages.get(0), pages.get(0).start());
    for (int step = 0; step < STEPS; step++) {
      Page page = pick(pages);
      deliverSome();
      if (page.online) {
        pick(activities).play(page, step);
      }
      disturb(page);
    }
    calmDown();
    Page witness = table.join();
    witness.move(50);
    table.pass(3_000);
    activities.forEach(activity -> activity.check(pages, witness, seen));
  }

  private <T> T pick(List<T> among) {
    return among.get(random.nextInt(among.size()));
  }

  private void arrive() {
    Page page = table.newPage();
    pages.add(page);
    activities.forEach(activity -> activity.loaded(page));
    page.onMessage = () -> activities.forEach(activity -> activity.received(page));
    page.dial();
  }

  private void deliverSome() {
    for (Table.Socket socket : table.busySockets()) {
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
      table.answerSave();
    }
    if (random.nextInt(4) == 0) {
      table.tick();
    }
  }

  private void disturb(Page page) {
    if (page.socket == null) {
      if (random.nextInt(3) == 0) {
        redialOrReplace(page);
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
      case 15 -> endOrStartMatch(page);
      case 16 -> loseNode();
      case 17 -> leaveOrKick(page);
      case 18, 19 -> table.savesFail = random.nextInt(4) == 0;
      default -> {}
    }
  }

  private void redialOrReplace(Page page) {
    if (page.closed == null || page.closed.code() == CloseCode.MOVED) {
      page.dial();
      return;
    }
    assertThat(DEPARTURES).as("closed as %s", page.closed).contains(page.closed.code());
    assertThat(mayDepart.remove(page)).as("closed as %s without a cause", page.closed).isTrue();
    pages.remove(page);
    activities.forEach(activity -> activity.departed(page));
    seen.merge("departures", 1L, Long::sum);
    arrive();
  }

  private void reload(Page page) {
    // The test's links can be so slow that a page's join would arrive after its successor's.
    if (table.sockets.stream().allMatch(socket -> socket.joined || socket.up.size() < 1)) {
      activities.forEach(activity -> activity.loaded(page));
      page.reload();
    }
  }

  private void endOrStartMatch(Page page) {
    switch (random.nextInt(6)) {
      case 0 -> page.start();
      case 1 -> page.ask("'t': 'start', 'resume': true, 'match': " + page.match());
      case 2 -> page.gameOver("{'text': 'at " + table.now + "'}");
      default -> {}
    }
  }

  private void leaveOrKick(Page page) {
    Page other = pick(pages);
    if (!page.online || !other.online || mayDepart.size() >= PAGES - 2) {
      return;
    }
    if (page.room.get("leader").asText().equals(page.id()) && !other.equals(page)) {
      mayDepart.add(other);
      page.ask("'t': 'kick', 'player': '" + other.id() + "'");
    } else {
      mayDepart.add(page);
      page.say("{'t': 'leave'}");
    }
  }

  /** A node that is stopped hands its room over. One that dies leaves only its checkpoints. */
  private void loseNode() {
    if (!nodesDie || random.nextInt(4) == 0) {
      table.failOver(table.room.lastSnapshot(table.now));
    } else {
      boolean lastWriteLanded = table.checkpointInFlight != null && random.nextBoolean();
      table.failOver(lastWriteLanded ? table.checkpointInFlight : table.keptCheckpoint);
    }
    seen.merge("moves between nodes", 1L, Long::sum);
  }

  private void calmDown() {
    table.savesFail = false;
    do {
      List.copyOf(pages).stream()
          .filter(page -> page.socket == null)
          .forEach(this::redialOrReplace);
      table.pass(1_500);
    } while (pages.stream().anyMatch(page -> page.socket == null));
    for (Page page : pages) {
      table.room.pace(page.socket.link, 1, false, table.now);
    }
    // A leave that went down with its node leaves a held seat. A drop-in room starts its next
    // match.
    double latest = table.now + 305_000;
    do {
      table.pass(5_000);
    } while (table.room.playerCount() > pages.size() && table.now < latest);
    // From the middle, everything in an open world is in view.
    pages.forEach(page -> page.move(50));
  }
}
