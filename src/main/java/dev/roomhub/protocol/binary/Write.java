package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Delta;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a page wrote since it last sent. It takes effect whole or not at all. */
public final class Write implements BinaryMessage {
  /** A {@link Sample} that has yet to be decoded against the one before. */
  public record Change(
      double time, boolean ready, boolean rest, @Nullable Value snap, Delta delta) {}

  /** The host's verdict on one action. */
  public record Ruling(int member, long number, Verdict verdict) {}

  /**
   * A page's input for one step.
   *
   * @param lag how many milliseconds behind that step its screen drew the others
   */
  public record Input(long number, int lag, ListValue values) {
    /** As it stands in an INPUTS message. */
    public byte[] from(int member, ListValue conformed) {
      WireWriter out = new WireWriter();
      out.writeUint(member);
      out.writeUint(number);
      out.writeUint(lag);
      out.writeValue(conformed);
      return out.toBytes();
    }
  }

  /** A thing to add or change, or with no fields one to remove. */
  public record ThingChange(String id, double time, @Nullable ObjectValue fields) {}

  /** What the authority writes in the name of the bot with that member number. */
  public record ForBot<T>(int member, T section) {}

  private static final int RESULT_CHARACTERS = 200;

  public final long match;
  public final long epoch;

  /** It has no sections, and says in which match and epoch the saves that follow were made. */
  public final boolean datesSaves;

  public final List<Ruling> rulings = new ArrayList<>();
  public final List<Named> effects = new ArrayList<>();
  public final List<ThingChange> things = new ArrayList<>();
  public final List<Input> inputs = new ArrayList<>();
  public final List<ForBot<Change>> botFields = new ArrayList<>();
  public final List<ForBot<Named>> botEffects = new ArrayList<>();
  public final List<ForBot<ThingChange>> botThings = new ArrayList<>();
  public @Nullable Change fields;
  public @Nullable Change shared;
  public @Nullable Change pawns;
  public @Nullable Delta secrets;
  public @Nullable Delta notes;
  public @Nullable ObjectValue result;
  public boolean active;
  public boolean beat;

  Write(WireReader in) {
    match = in.readUint();
    epoch = in.readUint();
    datesSaves = !in.hasMore();
    while (in.hasMore()) {
      in.spend(Cost.ITEM);
      readSection(in, in.readByte());
    }
  }

  /** Whether it can add to the host's state or to the things. */
  public boolean adds() {
    return (shared != null && shared.delta().hasPatch())
        || secrets != null
        || notes != null
        || !things.isEmpty()
        || !botThings.isEmpty();
  }

  /** Whether it holds anything that a snapshot would, verdicts and the result aside. */
  public boolean changesRoom() {
    return active
        || fields != null
        || shared != null
        || pawns != null
        || !botFields.isEmpty()
        || adds();
  }

  /** Whether anything in it jumps. */
  public boolean snaps() {
    return (fields != null && fields.snap() != null)
        || (shared != null && shared.snap() != null)
        || (pawns != null && pawns.snap() != null)
        || (!botFields.isEmpty()
            && botFields.stream().anyMatch(bot -> bot.section().snap() != null));
  }

  private void readSection(WireReader in, int tag) {
    switch (tag >= Section.PAWNS ? tag & ~Section.FLAGS : tag) {
      case Section.PLAYER -> fields = once(fields, readChange(in, tag));
      case Section.SHARED -> shared = once(shared, readChange(in, tag));
      case Section.PAWNS -> pawns = once(pawns, readChange(in, tag));
      case Section.INPUT -> inputs.add(readInput(in));
      case Section.SECRETS -> secrets = once(secrets, new Delta(in));
      case Section.NOTES -> notes = once(notes, new Delta(in));
      case Section.OVER -> result = once(result, readResult(in));
      case Section.VERDICT -> rulings.add(readRuling(in));
      case Section.EFFECT -> effects.add(readEffect(in));
      case Section.THING -> things.add(readThingChange(in));
      case Section.BOT -> readForBot(in, in.readSmall(), in.readByte());
      case Section.GONE -> things.add(new ThingChange(readId(in), 0, null));
      case Section.ACTIVE -> active = true;
      case Section.BEAT -> beat = true;
      default -> throw Refusal.malformed("an unknown section");
    }
  }

  private void readForBot(WireReader in, int member, int tag) {
    if ((tag & ~Section.FLAGS) == Section.PLAYER && botFields.size() < Limits.OPEN_WORLD_PLAYERS) {
      botFields.add(new ForBot<>(member, readChange(in, tag)));
    } else if (tag == Section.EFFECT) {
      botEffects.add(new ForBot<>(member, readEffect(in)));
    } else if (tag == Section.THING) {
      botThings.add(new ForBot<>(member, readThingChange(in)));
    } else {
      throw Refusal.malformed("a section that no bot can have");
    }
  }

  private static Named readEffect(WireReader in) {
    return Named.read(in, "an effect", Limits.EFFECT_BYTES);
  }

  private static ThingChange readThingChange(WireReader in) {
    return new ThingChange(readId(in), in.readTime(), readThing(in));
  }

  private static <T> T once(@Nullable T earlier, T section) {
    if (earlier != null) {
      throw Refusal.malformed("a section that may come only once came twice");
    }
    return section;
  }

  private static Change readChange(WireReader in, int tag) {
    return new Change(
        in.readTime(),
        (tag & Section.READY) != 0,
        (tag & Section.REST) != 0,
        (tag & Section.SNAP) != 0 ? Sample.bounded(in.readValue()) : null,
        new Delta(in));
  }

  private static Input readInput(WireReader in) {
    long number = in.readUint();
    int lag = in.readSmall();
    if (!(in.readValue() instanceof ListValue values)) {
      throw Refusal.malformed("an input that is no list");
    }
    if (values.jsonBytes() > Limits.INPUT_BYTES) {
      throw Refusal.overLimit("an input is at most 512 bytes");
    }
    return new Input(number, lag, values);
  }

  private static Ruling readRuling(WireReader in) {
    Ruling ruling = new Ruling(in.readSmall(), in.readUint(), Verdict.read(in));
    if (ruling.number > 1L << 48) {
      throw Refusal.malformed("an action number of more than 48 bits");
    }
    return ruling;
  }

  private static ObjectValue readResult(WireReader in) {
    ObjectValue result = in.readObject();
    for (int i = 0; i < result.size(); i++) {
      Value value = result.valueAt(i);
      boolean fits =
          switch (result.keyAt(i)) {
            case "winner", "text" -> isText(value, RESULT_CHARACTERS);
            case "team" -> value instanceof Value.Num;
            default -> false;
          };
      if (!fits) {
        throw Refusal.malformed("a result is {winner, team, text}, with at most 200 characters");
      }
    }
    return result;
  }

  private static String readId(WireReader in) {
    String id = in.readString();
    if (id.isEmpty() || id.length() > 16) {
      throw Refusal.malformed("a thing's id has 1 to 16 characters");
    }
    return id;
  }

  private static ObjectValue readThing(WireReader in) {
    ObjectValue thing = in.readObject();
    if (thing.jsonBytes() > Limits.THING_BYTES) {
      throw Refusal.overLimit("a thing's data is at most 2 KB");
    }
    if (!isText(thing.get("kind"), Limits.LABEL_CHARACTERS)) {
      throw Refusal.malformed("a thing needs a kind of at most 64 characters");
    }
    for (String motion : List.of("x", "y", "vx", "vy", "rot", "vrot", "life", "age")) {
      if (thing.get(motion) != null && !(thing.get(motion) instanceof Value.Num)) {
        throw Refusal.malformed("a thing's " + motion + " must be a number");
      }
    }
    return thing;
  }

  private static boolean isText(@Nullable Value value, int characters) {
    return value instanceof Value.Text text
        && text.value().codePointCount(0, text.value().length()) <= characters;
  }
}
