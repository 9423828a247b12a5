package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Of all who remove a thing exactly one wins, it never comes back, and no other is lost. */
final class ThingActivity implements Activity {
  private static final int OUT_OF_SIGHT = 0;
  private static final int WON = 2;

  /** What one load of a page knows of the things, as docs/protocol.md has a client keep it. */
  private static final class View {
    final Map<String, Integer> owners = new TreeMap<>();
    final Set<String> removing = new TreeSet<>();
    final Set<String> removed = new HashSet<>();
    Mirror mirror;
    int match;
  }

  private static final class History {
    int match;
    String fields;
    View spawner;
    int removers;
    int answers;
    int winners;
    boolean announcedGone;
  }

  private final Random random;
  private final Map<Page, View> views = new HashMap<>();
  private final Map<String, History> things = new LinkedHashMap<>();
  private final boolean hasView;

  ThingActivity(Random random, boolean hasView) {
    this.random = random;
    this.hasView = hasView;
  }

  @Override
  public void loaded(Page page) {
    views.put(page, new View());
  }

  @Override
  public void departed(Page page) {
    views.remove(page);
  }

  @Override
  public void play(Page page, int step) {
    View view = views.get(page);
    if (view.owners.isEmpty() || random.nextInt(5) < 2) {
      History thing = new History();
      thing.match = page.match();
      thing.fields = "{'kind': 'rock', 'x': " + random.nextInt(100) + "}";
      thing.spawner = view;
      things.put("t" + step, thing);
      view.owners.put("t" + step, page.number);
      page.put("t" + step, thing.fields);
    } else {
      // All go for the same one, so that they meet.
      String id = view.owners.keySet().iterator().next();
      view.owners.remove(id);
      view.removing.add(id);
      things.get(id).removers++;
      page.remove(id);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void received(Page page) {
    View view = views.get(page);
    if (!page.online) {
      return;
    }
    if (view.match != page.match()) {
      view = new View();
      view.match = page.match();
      views.put(page, view);
    }
    if (view.mirror != page.mirror) {
      view.mirror = page.mirror;
      reconcile(page, view);
    }
    for (Mirror.ThingNews news : page.mirror.thingNews) {
      take(view, news);
    }
    page.mirror.thingNews.clear();
  }

  /** After a full copy: others' things that it lacks are gone, and the page's own go out again. */
  private void reconcile(Page page, View view) {
    Set<String> inCopy = page.mirror.things.keySet();
    view.owners
        .entrySet()
        .removeIf(each -> each.getValue() != page.number && !inCopy.contains(each.getKey()));
    view.owners.keySet().stream()
        .filter(id -> !inCopy.contains(id))
        .forEach(id -> page.put(id, things.get(id).fields));
    view.removing.forEach(page::remove);
  }

  private void take(View view, Mirror.ThingNews news) {
    String id = news.id();
    History thing = things.get(id);
    if (news.gone() < 0) {
      assertThat(view.removed).as("things that are gone for good").doesNotContain(id);
      if (!view.removing.contains(id)) {
        view.owners.put(id, news.owner());
      }
      return;
    }
    view.owners.remove(id);
    if (news.gone() != OUT_OF_SIGHT) {
      view.removed.add(id);
      thing.announcedGone = true;
      if (view.removing.remove(id)) {
        thing.answers++;
        thing.winners += news.gone() == WON ? 1 : 0;
        assertThat(thing.winners).as("winners of %s", id).isLessThan(2);
      }
    }
  }

  @Override
  public void check(List<Page> pages, Page witness, Map<String, Long> seen) {
    Set<String> alive = witness.mirror.things.keySet();
    for (Page page : pages) {
      assertThat(views.get(page).removing).as("unanswered removals").isEmpty();
      assertThat(views.get(page).owners.keySet()).isEqualTo(alive);
    }
    things.forEach(
        (id, thing) -> {
          if (thing.announcedGone || thing.match != witness.match()) {
            assertThat(alive).doesNotContain(id);
          } else if (thing.removers == 0 && views.containsValue(thing.spawner) && !hasView) {
            // In an open world its maker forgets it once it is out of sight.
            assertThat(alive).contains(id);
          }
          if (thing.removers > 0 && thing.answers == thing.removers) {
            assertThat(thing.winners).as("winners of %s", id).isEqualTo(1);
            seen.merge("contested removals", thing.removers > 1 ? 1L : 0, Long::sum);
          }
        });
  }
}
