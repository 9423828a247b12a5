package dev.roomhub.room.membership;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which member is on which link. It is asked for every message, and a binary search of one sorted
 * array touches far less memory than a hash map of boxed keys.
 */
final class LinkTable {
  private long[] links = {};
  private final List<Member> members = new ArrayList<>(0);

  @Nullable Member get(long link) {
    int index = Arrays.binarySearch(links, link);
    return index < 0 ? null : members.get(index);
  }

  List<Member> members() {
    return List.copyOf(members);
  }

  void add(long link, Member member) {
    int index = -Arrays.binarySearch(links, link) - 1;
    links = Arrays.copyOf(links, links.length + 1);
    System.arraycopy(links, index, links, index + 1, members.size() - index);
    links[index] = link;
    members.add(index, member);
  }

  void remove(long link) {
    int index = Arrays.binarySearch(links, link);
    members.remove(index);
    System.arraycopy(links, index + 1, links, index, members.size() - index);
    links = Arrays.copyOf(links, members.size());
  }
}
