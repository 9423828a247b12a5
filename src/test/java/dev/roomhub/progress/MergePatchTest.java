package dev.roomhub.progress;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MergePatchTest {
  /** Few keys, so that patches keep meeting what earlier ones left. */
  static ObjectValue randomPatch(Random random, int depth) {
    Map<String, Value> fields = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      int kind = random.nextInt(6);
      Value plain = kind == 0 ? Value.Constant.NULL : Values.randomValue(random, kind == 1 ? 1 : 0);
      fields.put(
          "k" + random.nextInt(4), kind > 3 && depth > 0 ? randomPatch(random, depth - 1) : plain);
    }
    return ObjectValue.of(fields);
  }

  static ObjectValue randomProfile(Random random) {
    return MergePatch.apply(ObjectValue.EMPTY, randomPatch(random, 3));
  }

  @Example
  void objectsMergeNullDeletesAndAllElseReplaces() {
    ObjectValue target = object("{'a':{'b':1,'c':2},'d':[1,2],'e':3,'f':{'g':1}}");
    ObjectValue patch = object("{'a':{'b':null},'d':[null],'e':{'x':null,'y':1},'f':0,'z':null}");

    assertThat(MergePatch.apply(target, patch))
        .isEqualTo(object("{'a':{'c':2},'d':[null],'e':{'y':1},'f':0}"));
  }

  @Example
  void agreesWithTheRefereesVectors() throws IOException {
    for (JsonNode vector :
        Json.MAPPER.readTree(new File("src/test/vectors/profile-patches.json"))) {
      Function<String, ObjectValue> part = name -> (ObjectValue) Json.toValue(vector.get(name));
      ObjectValue before = part.apply("before");
      ObjectValue after = part.apply("after");

      assertThat(
              List.of(
                  MergePatch.apply(before, part.apply("patch")),
                  MergePatch.between(before, after),
                  MergePatch.between(after, before)))
          .as(vector.get("name").asText())
          .isEqualTo(Stream.of("after", "patch", "undo").map(part).toList());
    }
  }

  @Property(tries = 2000, seed = "1")
  void thePatchBetweenTwoProfilesLeadsFromOneToTheOther(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue before = randomProfile(random);
    ObjectValue after = randomProfile(random);

    assertThat(MergePatch.apply(before, MergePatch.between(before, after))).isEqualTo(after);
    assertThat(MergePatch.between(after, after)).isEqualTo(ObjectValue.EMPTY);
  }

  @Property(tries = 2000, seed = "2")
  void aPagesPatchesMergeAsSharedStateDoesAndMayBeSentAgain(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue profile = randomProfile(random);
    List<ObjectValue> patches =
        Stream.generate(() -> randomPatch(random, 3)).limit(random.nextInt(8)).toList();

    ObjectValue atOnce = MergePatch.applyAsPage(profile, patches);

    Value inTurn = profile;
    for (ObjectValue patch : patches) {
      inTurn = Values.patch(Json.toNode(patch)).applyTo(inTurn);
    }
    assertThat(Values.asPagesList(atOnce)).isEqualTo(Values.asPagesList(inTurn));
    assertThat(MergePatch.applyAsPage(atOnce, patches)).isEqualTo(atOnce);
  }
}
