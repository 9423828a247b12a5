package dev.roomhub.protocol.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.roomhub.protocol.codec.IncrementalWriter.Outline;
import dev.roomhub.state.Container;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IncrementalWriterTest {
  private Outline outline = Outline.NONE;
  private byte[] bytes = {};

  /** The delta from the last call's trees, which must come to what a plain writer makes. */
  private byte[] write(List<Value> trees) {
    IncrementalWriter out = new IncrementalWriter(outline);
    WireWriter plain = new WireWriter();
    for (WireWriter each : List.of(out, plain)) {
      each.writeList(trees, each::writeValue);
      each.writeString("end");
    }
    outline = out.outline();
    byte[] delta = out.toDelta();
    bytes = ByteDelta.apply(delta, ByteBuffer.wrap(bytes), 0);
    assertThat(bytes).isEqualTo(plain.toBytes());
    return delta;
  }

  private static List<Value> itemsOf(Container tree) {
    return new ArrayList<>(IntStream.range(0, tree.size()).mapToObj(tree::valueAt).toList());
  }

  private static Value grow(Random random, int depth) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int left = random.nextInt(120); left > 0; left--) {
      boolean nests = depth > 0 && random.nextInt(25) == 0;
      entries.put("k" + left, nests ? grow(random, depth - 1) : Values.randomValue(random, 2));
    }
    return random.nextBoolean()
        ? ObjectValue.of(entries)
        : ListValue.of(List.copyOf(entries.values()));
  }

  private static Value change(Random random, Value value) {
    if (!(value instanceof Container tree) || tree.size() == 0 || random.nextInt(20) == 0) {
      return grow(random, 1);
    }
    List<Map.Entry<String, Value>> items = new ArrayList<>();
    for (int i = 0; i < tree.size(); i++) {
      items.add(Map.entry(tree instanceof ObjectValue o ? o.keyAt(i) : "", tree.valueAt(i)));
    }
    for (int left = random.nextInt(1, 4); left > 0 && !items.isEmpty(); left--) {
      int at = random.nextInt(items.size());
      Value other = items.get(random.nextInt(items.size())).getValue();
      switch (random.nextInt(6)) {
        case 0 -> items.remove(at);
        case 1 -> items.add(at, Map.entry("new" + random.nextInt(50), other));
        case 2 -> Collections.swap(items, at, random.nextInt(items.size()));
        case 3 -> items.set(at, Map.entry(items.get(at).getKey(), other));
        default ->
            items.replaceAll(
                item ->
                    item.getValue().jsonBytes() > 500 && random.nextInt(3) == 0
                        ? Map.entry(item.getKey(), change(random, item.getValue()))
                        : item);
      }
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    items.forEach(item -> entries.put(item.getKey(), item.getValue()));
    return tree instanceof ObjectValue
        ? ObjectValue.of(entries)
        : ListValue.of(items.stream().map(Map.Entry::getValue).toList());
  }

  @Property(tries = 60, seed = "1")
  void eachDeltaComesToTheBytesOfAPlainWriter(@ForAll long seed) {
    Random random = new Random(seed);
    List<Value> trees = new ArrayList<>(List.of(grow(random, 2), grow(random, 0), grow(random, 1)));
    for (int step = 0; step < 20; step++) {
      write(trees);
      int at = random.nextInt(trees.size());
      trees.set(at, change(random, trees.get(at)));
      if (random.nextInt(10) == 0) {
        Collections.shuffle(trees, random);
      }
    }
  }

  @Test
  void aSmallChangeOfALargeTreeMakesASmallDelta() {
    Map<String, Value> wide = new LinkedHashMap<>();
    IntStream.range(0, 3000).forEach(i -> wide.put("key" + i, new Value.Num(i)));
    List<Value> items = itemsOf(ObjectValue.of(wide));
    Map<String, Value> state = new LinkedHashMap<>();
    List<Consumer<Value>> changes =
        List.of(
            value -> state.put("count", value),
            value -> wide.put("key1500", value),
            value -> wide.put("more", value),
            value -> wide.remove("key7"),
            value -> items.set(1500, value),
            value -> items.add(value),
            value -> items.add(100, value),
            value -> items.remove(0));

    for (int i = -1; i < changes.size(); i++) {
      if (i >= 0) {
        changes.get(i).accept(new Value.Text("changed"));
      }
      state.put("wide", ObjectValue.of(wide));
      state.put("long", ListValue.of(items));
      int length = write(List.of(ObjectValue.of(state))).length;
      assertThat(length).as("change " + i).isBetween(i < 0 ? 40_000 : 0, i < 0 ? 50_000 : 150);
    }
  }

  @Property(tries = 300, seed = "1")
  void aDamagedDeltaIsRefusedOrGivesNoMoreThanItAndItsBase(@ForAll long seed) {
    Random random = new Random(seed);
    Value tree = grow(random, 0);
    write(List.of(tree));
    byte[] base = bytes;
    byte[] delta = write(List.of(change(random, tree)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ByteDelta.apply(delta, ByteBuffer.wrap(base, 1, base.length - 1), 0));
    delta[random.nextInt(random.nextBoolean() ? 20 : delta.length)] = (byte) random.nextInt();

    try {
      assertThat(ByteDelta.apply(delta, ByteBuffer.wrap(base), 0))
          .hasSizeLessThanOrEqualTo(base.length + delta.length);
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageContaining("does not fit");
    }
  }
}
