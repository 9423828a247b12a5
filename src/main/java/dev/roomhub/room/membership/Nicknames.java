package dev.roomhub.room.membership;

import java.util.List;
import java.util.Set;

/** Names for players who gave none, so that the rooms in a list can be told apart. */
final class Nicknames {
  private static final List<String> TRAITS =
      List.of(
          "Brave", "Calm", "Clever", "Cosy", "Daring", "Eager", "Fuzzy", "Gentle", "Happy", "Jolly",
          "Keen", "Lucky", "Merry", "Mighty", "Nimble", "Perky", "Proud", "Quick", "Quiet", "Sly",
          "Sunny", "Swift", "Wild", "Witty");
  private static final List<String> ANIMALS =
      List.of(
          "Badger", "Bear", "Crab", "Crow", "Falcon", "Fox", "Frog", "Gecko", "Hare", "Heron",
          "Koala", "Lemur", "Llama", "Lynx", "Mole", "Moose", "Newt", "Otter", "Owl", "Panda",
          "Puffin", "Seal", "Tiger", "Wolf", "Yak");

  private Nicknames() {}

  /** The same for an id on every visit, unless someone in the room has that name. */
  static String of(String id, String lang, Set<String> taken) {
    // The lists' lengths share no factor, so counting on visits more names than a room has seats.
    for (long index = id.hashCode(); ; index++) {
      String name =
          TRAITS.get(Math.floorMod(index, TRAITS.size()))
              + " "
              + ANIMALS.get(Math.floorMod(index, ANIMALS.size()));
      if (!taken.contains(name)) {
        return name;
      }
    }
  }
}
