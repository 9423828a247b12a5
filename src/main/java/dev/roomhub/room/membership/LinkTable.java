package dev.roomhub.room.membership;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which member is on which link. It is asked for every message, and for a room's few links a scan
 * of one array touches far less memory than a hash map of boxed keys.
 */
final class LinkTable {
  private long[] links = {};
  private Member[] members = {};

  @Nullable Member get(long link) {
    int index = indexOf(link);
    return index < 0 ? null : members[index];
  }

  List<Member> members() {
    return List.of(members);
  }

  void add(long link, Member member) {
    links = Arrays.copyOf(links, links.length + 1);
    members = Arrays.copyOf(members, links.length);
    links[links.length - 1] = link;
    members[links.length - 1] = member;
  }

  void remove(long link) {
    int index = indexOf(link);
    int last = links.length - 1;
    links[index] = links[last];
    members[index] = members[last];
    links = Arrays.copyOf(links, last);
    members = Arrays.copyOf(members, last);
  }

  private int indexOf(long link) {
    for (int i = 0; i < links.length; i++) {
      if (links[i] == link) {
        return i;
      }
    }
    return -1;
  }
}
