package dev.roomhub.cluster.directory;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.internal.serialization.Data;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.MapEntries;
import com.hazelcast.map.impl.MapService;
import com.hazelcast.map.impl.operation.MultipleEntryOperation;
import com.hazelcast.query.Predicate;
import com.hazelcast.spi.impl.NodeEngine;
import com.hazelcast.spi.impl.operationservice.OperationService;
import dev.roomhub.cluster.member.Membership;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/**
 * The map from room codes to their owners and last checkpoints. A claim or a write succeeds only
 * when it has its backup; after a failure the change may or may not have happened. Owners write
 * through a {@link CheckpointStore}.
 */
public final class Directory {
  /**
   * What a claimant is willing to do with a code that no living node owns. These names cross
   * between nodes, and must stay.
   */
  public enum Intent {
    LOOK,
    CREATE,
    RESTORE,
    RESTORE_OR_CREATE;

    boolean creates() {
      return this == CREATE || this == RESTORE_OR_CREATE;
    }

    boolean restores() {
      return this == RESTORE || this == RESTORE_OR_CREATE;
    }
  }

  /** Ordinals cross between nodes, so new ones go last. */
  public enum Outcome {
    /** The entry names the owner. */
    ELSEWHERE,
    MISSING,
    /** The room waits for an owner, and the claimant did not offer to be it. */
    UNCLAIMED,
    CREATED,
    HANDED_OVER,
    TAKEN_OVER;

    public boolean won() {
      return this == CREATED || this == HANDED_OVER || this == TAKEN_OVER;
    }
  }

  public record ClaimResult(Outcome outcome, RoomEntry entry) {
    @SuppressWarnings("EnumOrdinal")
    byte[] encode() {
      byte[] bytes = entry.encode();
      byte[] all = Arrays.copyOf(bytes, bytes.length + 1);
      all[bytes.length] = (byte) outcome.ordinal();
      return all;
    }

    @SuppressWarnings("EnumOrdinal")
    static ClaimResult decode(byte[] all) {
      int last = all.length - 1;
      return new ClaimResult(
          Outcome.values()[all[last]], RoomEntry.decode(Arrays.copyOf(all, last)));
    }
  }

  private static final String MAP = "roomhub.rooms";

  /** For each node. All of them miss for about one room in fifty. */
  private static final int DRAWS = 4;

  private final IMap<String, byte[]> entries;
  private final NodeEngine engine;
  private final Membership membership;

  public Directory(HazelcastInstance hazelcast, Membership membership) {
    entries = hazelcast.getMap(MAP);
    engine = ((HazelcastInstanceProxy) hazelcast).getOriginal().node.getNodeEngine();
    this.membership = membership;
  }

  /**
   * One of the random codes, if possible with its entry on this node. A node's rooms then lie in
   * few partitions and so share their writes, which have only the backup to cross to.
   */
  public String nearbyCode(Supplier<String> randomCodes) {
    String code = randomCodes.get();
    for (int left = DRAWS * membership.nodes().size(); left > 0 && !isKeptHere(code); left--) {
      code = randomCodes.get();
    }
    return code;
  }

  private boolean isKeptHere(String code) {
    return engine.getPartitionService().getPartition(partitionOf(code), false).isLocal();
  }

  /** Only for a code whose room this node does not run. */
  public Future<ClaimResult> claim(String code, Intent intent, Context context) {
    var claim =
        new EntryChange.Claim(membership.self(), living(), intent, membership.clusterTime());
    return submit(() -> entries.submitToKey(code, claim), context).map(ClaimResult::decode);
  }

  /** What an owner writes for a room that it goes on running. */
  public RoomEntry checkpointEntry(Ownership room, double takenAt, byte[] snapshot) {
    return room.entry(membership.self(), takenAt, snapshot, membership.clusterTime());
  }

  /** What it writes to leave a room to others or, with no snapshot, to end it. */
  public RoomEntry releaseEntry(Ownership room, double takenAt, byte[] snapshot) {
    return room.entry(RoomEntry.NOBODY, takenAt, snapshot, membership.clusterTime());
  }

  /** Succeeds with false if the room has another owner now. */
  public Future<Boolean> write(String code, RoomEntry entry, Context context) {
    return submit(
        () -> entries.submitToKey(code, new EntryChange.Write(membership.self(), entry)), context);
  }

  /** Rooms with the same number can share a write. */
  public int partitionOf(String code) {
    return engine.getPartitionService().getPartitionId(code);
  }

  /** Deltas for entries of one partition. Succeeds with the codes of those that were applied. */
  Future<Set<String>> apply(int partition, Map<String, EntryDelta> byCode, Context context) {
    Map<Data, String> codes = new HashMap<>();
    byCode.keySet().forEach(code -> codes.put(engine.toData(code), code));
    var apply =
        new AwaitBackup(new MultipleEntryOperation(MAP, codes.keySet(), new ApplyDeltas(byCode)));
    OperationService operations = engine.getOperationService();
    Future<MapEntries> answered =
        submit(
            () -> operations.invokeOnPartition(MapService.SERVICE_NAME, apply, partition), context);
    return answered.map(
        answers -> {
          Set<String> applied = new HashSet<>();
          for (int i = 0; i < answers.size(); i++) {
            applied.add(codes.get(answers.getKey(i)));
          }
          return applied;
        });
  }

  private <R> Future<R> submit(Supplier<CompletionStage<R>> change, Context context) {
    if (!hearsQuorum()) {
      return quorumUnheard();
    }
    Promise<R> answer = Promise.promise();
    try {
      // Straight to the event loop: Hazelcast's default executor would be one more thread between.
      change
          .get()
          .handleAsync(
              (result, failure) -> {
                answer.complete(result, failure);
                return null;
              },
              task -> context.runOnContext(v -> task.run()));
    } catch (RuntimeException inactive) {
      answer.fail(inactive);
    }
    return answer
        .future()
        .compose(result -> hearsQuorum() ? Future.succeededFuture(result) : quorumUnheard());
  }

  private boolean hearsQuorum() {
    return membership.hearsQuorum(System.nanoTime());
  }

  private static <R> Future<R> quorumUnheard() {
    return Future.failedFuture("this node is out of touch with the cluster");
  }

  /** Blocks until every member has answered. */
  public int size() {
    return entries.size();
  }

  /**
   * The codes entered in this node's name, for which every node looks through its share. Blocks.
   */
  public Set<String> owned() {
    return new HashSet<>(entries.keySet(new Owners(new String[] {membership.self()}, true)));
  }

  /** Rooms without a living owner, among this node's share of the entries. Blocks. */
  public Set<String> orphans() {
    return new HashSet<>(entries.localKeySet(new Owners(living(), false)));
  }

  /** With those of ended rooms, which outdate what another node has stored. Blocks. */
  public Map<String, RoomEntry> export() {
    Map<String, RoomEntry> all = new HashMap<>();
    for (Map.Entry<String, byte[]> slot : entries.entrySet()) {
      if (RoomEntry.readable(slot.getValue())) {
        all.put(slot.getKey(), RoomEntry.decode(slot.getValue()));
      }
    }
    return all;
  }

  /** Enters a stored room, unless it has a living owner or the directory knows better. Blocks. */
  public void adopt(String code, RoomEntry stored) {
    if (!stored.restorable() || membership.nodes().containsKey(stored.node())) {
      return;
    }
    byte[] bytes = stored.encode();
    // No entry processor, since the nodes of an earlier release would not know its class.
    byte[] known = entries.putIfAbsent(code, bytes);
    while (known != null && givesWay(known, stored) && !entries.replace(code, known, bytes)) {
      known = entries.putIfAbsent(code, bytes);
    }
  }

  private boolean givesWay(byte[] known, RoomEntry stored) {
    if (!RoomEntry.readable(known)) {
      return false;
    }
    RoomEntry entry = RoomEntry.decode(known);
    return stored.isNewerThan(entry) && !membership.nodes().containsKey(entry.node());
  }

  private String[] living() {
    return membership.nodes().keySet().toArray(String[]::new);
  }

  /**
   * Matches rooms whose owner is, or is not, among these nodes. Its name and fields cross between
   * nodes, and must stay.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Owners(String[] nodes, boolean among) implements Predicate<String, byte[]> {
    @Override
    public boolean apply(Map.Entry<String, byte[]> slot) {
      RawEntry entry = RawEntry.in(slot);
      return entry != null
          && !entry.ended()
          && Arrays.asList(nodes).contains(entry.head().node()) == among;
    }
  }
}
