package dev.roomhub.progress;

import static dev.roomhub.progress.MergePatchTest.randomPatch;
import static dev.roomhub.progress.MergePatchTest.randomProfile;
import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ProfileChangeTest {
  private static ProfileChange change(ObjectValue seen, ObjectValue after, boolean blind) {
    return new ProfileChange(
        "ann", MergePatch.between(after, seen), MergePatch.between(seen, after), blind);
  }

  private static ObjectValue purse(int coins, List<Integer> items) {
    return object("{'bag':{'coins':" + coins + ",'items':" + items + "}}");
  }

  @Property(tries = 2000, seed = "1")
  void onTheProfileThatWasSeenItGivesWhatTheRefereeMade(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue seen = randomProfile(random);
    ObjectValue after = MergePatch.apply(seen, randomPatch(random, 3));

    assertThat(change(seen, after, random.nextBoolean()).applyTo(seen)).isEqualTo(after);
  }

  @Property(tries = 5000, seed = "2")
  void onAnyOtherItLeavesTheRestAloneAndOnlyWhatTakesAwayConflicts(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue seen = randomProfile(random);
    ProfileChange change = change(seen, MergePatch.apply(seen, randomPatch(random, 3)), false);
    ObjectValue stored = MergePatch.apply(seen, randomPatch(random, 3));

    try {
      ObjectValue changed = MergePatch.between(stored, change.applyTo(stored));
      assertThat(change.patch().toMap().keySet()).containsAll(changed.toMap().keySet());
    } catch (NotStored refused) {
      assertThat(refused.reason()).isEqualTo(NotStored.Reason.CONFLICT);
      assertThat(change.takesAway()).isTrue();
    }
  }

  @Property(tries = 300, seed = "3")
  void roomsWithStaleCopiesLoseNoRewardAndSpendNoCoinTwice(@ForAll long seed) {
    Random random = new Random(seed);
    int coins = 0;
    List<Integer> items = new ArrayList<>();
    List<ObjectValue> versions = new ArrayList<>(List.of(purse(coins, items)));
    for (int item = 0; item < 50; item++) {
      ObjectValue stored = versions.get(versions.size() - 1);
      ObjectValue seen = versions.get(Math.max(0, versions.size() - 1 - random.nextInt(4)));
      ObjectValue bag = (ObjectValue) seen.get("bag");
      int seenCoins = (int) bag.number("coins", 0);
      int gain = random.nextInt(-seenCoins, 6);
      List<Integer> longer =
          new ArrayList<>(items.subList(0, ((ListValue) bag.get("items")).size()));
      longer.add(item);
      ProfileChange change = change(seen, purse(seenCoins + gain, longer), false);

      if (gain < 0 && coins < seenCoins) {
        assertThatThrownBy(() -> change.applyTo(stored)).isInstanceOf(NotStored.class);
      } else {
        coins += gain;
        items.add(item);
        versions.add(change.applyTo(stored));
        assertThat(versions).last().isEqualTo(purse(coins, items));
        assertThat(coins).isNotNegative();
      }
    }
  }

  @Example
  void aBlindChangeReplacesNothing() {
    ProfileChange reset = change(ObjectValue.EMPTY, object("{'level':1}"), true);

    assertThatThrownBy(() -> reset.applyTo(object("{'level':9}"))).isInstanceOf(NotStored.class);
    assertThat(reset.applyTo(object("{'coins':2}"))).isEqualTo(object("{'coins':2,'level':1}"));
  }
}
