package dev.roomhub.protocol.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.Patch.Splice.Cut;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SpliceTest {
  @Property(tries = 200, seed = "1")
  void readersWithAndWithoutSplicesFollowAnyCutsHoweverTheyAreGrouped(@ForAll long seed) {
    Random random = new Random(seed);
    ListValue list = listOf(random.nextInt(60), index -> randomItem(random));
    ObjectValue copy = holding(list);
    DeltaEncoder encoder = DeltaEncoder.tracking(copy);
    DeltaDecoder decoder = new DeltaDecoder();
    for (int frame = 0; frame < 60; frame++) {
      for (int writes = random.nextInt(5); writes > 0; writes--) {
        list = (ListValue) randomChange(random, list).applyTo(list);
      }
      copy = decoder.apply(delta(written(encoder, list, random.nextInt(4) > 0)), copy);
      assertThat(Values.asPagesList(copy)).isEqualTo(Values.asPagesList(holding(list)));
    }
  }

  @Property(tries = 2000, seed = "2")
  void aDamagedSpliceGivesAnObjectOrARefusal(@ForAll long seed) {
    Random random = new Random(seed);
    ListValue list = listOf(12, index -> randomItem(random));
    ListValue once = (ListValue) randomChange(random, list).applyTo(list);
    ListValue twice = (ListValue) randomChange(random, once).applyTo(once);
    byte[] bytes = written(DeltaEncoder.tracking(holding(list)), twice, true);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 16 : 256);
    try {
      assertThat(new DeltaDecoder().apply(delta(bytes), holding(list))).isNotNull();
    } catch (Refusal refusal) {
      assertThat(refusal.code()).isIn(CloseCode.MALFORMED, CloseCode.LIMIT);
    }
  }

  @Example
  void splicesOutOfOrderAreRefusedSinceEachWouldTakeAPassOverTheList() {
    String rising = "0005010700" + "0105010700";
    String overlapping = "0105010700" + "0005020700";
    String changeAfterSplice = "0205010700" + "000100";
    for (String entries : List.of(rising, overlapping, changeAfterSplice)) {
      byte[] bytes = HexFormat.of().parseHex("010201016c0302" + entries);
      assertThatThrownBy(
              () -> new DeltaDecoder().apply(delta(bytes), Values.object("{'l': [1, 2, 3]}")))
          .isInstanceOf(Refusal.class);
    }
  }

  @Example
  void aSmallSpliceThatShiftsAHugeListCostsItsWriterTheWholeListAndTheHubNoMore() {
    ListValue list = listOf(100_000, index -> new Value.Num(index % 1000));
    ListValue shifted =
        (ListValue)
            splice(new Cut(0, 1, list.slice(0, 0)), new Cut(list.size(), 0, list.slice(0, 1)))
                .applyTo(list);
    WireWriter whole = new WireWriter();
    DeltaEncoder.writeWhole(whole, holding(shifted));

    assertThat(written(DeltaEncoder.tracking(holding(list)), shifted, true)).hasSizeLessThan(30);
    assertThat(written(DeltaEncoder.tracking(holding(list)), shifted, false)).hasSize(whole.size());
    assertThat(Cost.steps(holding(list), holding(shifted)))
        .isGreaterThanOrEqualTo(Cost.heapBytes(shifted) / Cost.BYTES_WRITTEN_IN_A_STEP);
  }

  @Example
  void theSearchGivesUpOnListsThatHaveNextToNothingInCommon() {
    int[] places =
        Alignment.of(
            listOf(200_000, Value.Num::new),
            listOf(200_000, index -> new Value.Num(index == 100_000 ? 7 : -1 - index)));
    assertThat(places).isEqualTo(IntStream.range(0, 200_000).toArray());
  }

  private static Patch randomChange(Random random, ListValue list) {
    int index = random.nextInt(list.size() + 1);
    if (index < list.size() && random.nextBoolean()) {
      Patch change =
          list.valueAt(index) instanceof ListValue inner
              ? randomChange(random, inner)
              : new Patch.Set(randomItem(random));
      return new Patch.Items(Map.of(index, change));
    }
    int removed = Math.min(random.nextInt(3), list.size() - index);
    return splice(new Cut(index, removed, listOf(random.nextInt(3), any -> randomItem(random))));
  }

  private static Value randomItem(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> listOf(random.nextInt(6), index -> new Value.Num(random.nextInt(3)));
      case 1 -> Values.randomValue(random, 1);
      default -> new Value.Num(random.nextInt(3));
    };
  }

  private static Patch splice(Cut... cuts) {
    return new Patch.Splice(new Patch.Items(Map.of()), List.of(cuts));
  }

  private static ListValue listOf(int size, IntFunction<Value> item) {
    return ListValue.of(IntStream.range(0, size).mapToObj(item).toList());
  }

  private static ObjectValue holding(ListValue list) {
    return ObjectValue.of(Map.of("l", list));
  }

  private static byte[] written(DeltaEncoder encoder, ListValue list, boolean splices) {
    WireWriter out = new WireWriter();
    encoder.write(out, holding(list), splices);
    return out.toBytes();
  }

  private static Delta delta(byte[] bytes) {
    return new Delta(WireReader.ofMessage(bytes));
  }
}
