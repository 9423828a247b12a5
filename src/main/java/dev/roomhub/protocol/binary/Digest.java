package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.FieldRule;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The section that has many players' changed fields in few bytes. Places, speeds and angles are
 * rounded, since they are seconds old to their readers. All else is exact.
 */
public final class Digest {
  private static final Set<String> MOTION = Set.of("x", "y", "z", "vx", "vy", "vz");
  private static final double STEPS_IN_A_VIEW = 100;
  private static final double STEPS_IN_A_TURN = 32;
  private static final double MOST_STEPS = 0x1p45;

  /** {@code changed} has a bit for each field, in the order of their names. */
  public record Row(int member, ObjectValue fields, long changed) {}

  /** One field. Its numbers are counts of {@code step}, unless that is 0. */
  private record Column(String name, int index, FieldRule rule, double step, boolean rounds) {
    boolean isFlag() {
      return rule instanceof FieldRule.Flag;
    }

    Value in(Row row) {
      return Objects.requireNonNull(row.fields().get(name));
    }

    /** A flag's bit is its value. Any other's says that a value follows. */
    boolean bit(Row row) {
      return isFlag() ? in(row) == Value.Constant.TRUE : (row.changed() >> index & 1) != 0;
    }

    /** Empty where no count of steps may stand for the value. */
    OptionalLong count(Row row) {
      if (in(row) instanceof Value.Num number && rule instanceof FieldRule.Range range) {
        double exact = number.value() / step;
        for (double count : new double[] {Math.rint(exact), Math.floor(exact), Math.ceil(exact)}) {
          boolean inRange = count * step >= range.lo() && count * step <= range.hi();
          if (inRange && Math.abs(count) <= MOST_STEPS && (rounds || count == exact)) {
            return OptionalLong.of((long) count);
          }
        }
      }
      return OptionalLong.empty();
    }
  }

  private Digest() {}

  public static byte[] section(Spec spec, List<Row> rows) {
    List<Column> columns = new ArrayList<>();
    List<Value> steps = new ArrayList<>();
    for (String name : spec.player().names()) {
      Column column = column(spec, name, columns.size(), rows);
      columns.add(column);
      steps.add(column.isFlag() ? Value.Constant.FALSE : new Value.Num(column.step()));
    }
    WireWriter out = new WireWriter();
    out.writeByte(Section.DIGEST);
    out.writeValue(ListValue.of(steps));
    out.writeUint(rows.size());
    int before = 0;
    for (Row row : rows) {
      writeRow(out, columns, row, row.member() - before);
      before = row.member();
    }
    return out.toBytes();
  }

  private static Column column(Spec spec, String name, int index, List<Row> rows) {
    FieldRule rule = spec.player().rule(name);
    double turn = rule instanceof FieldRule.Range range ? range.turn() : 0;
    double coarse = MOTION.contains(name) ? spec.view() / STEPS_IN_A_VIEW : turn / STEPS_IN_A_TURN;
    // A power of two, so that a count times the step is the same number everywhere.
    double step = coarse > 0 ? Math.scalb(1.0, Math.getExponent(coarse)) : 1;
    Column counted = new Column(name, index, rule, step, coarse > 0);
    boolean fits =
        rows.stream().filter(counted::bit).allMatch(row -> counted.count(row).isPresent());
    return fits ? counted : new Column(name, index, rule, 0, false);
  }

  private static void writeRow(WireWriter out, List<Column> columns, Row row, int gap) {
    long bits = gap == 1 ? 0 : 1;
    for (Column column : columns) {
      bits |= column.bit(row) ? 2L << column.index() : 0;
    }
    out.writeUint(bits);
    if (gap != 1) {
      out.writeUint(gap);
    }
    for (Column column : columns) {
      if (column.isFlag() || !column.bit(row)) {
        continue;
      }
      if (column.step() == 0) {
        out.writeValue(column.in(row));
      } else {
        out.writeInt(column.count(row).orElseThrow());
      }
    }
  }
}
