package dev.roomhub.room.input;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * What comes from the socket of a seated page. A {@link Refusal} closes that link and nothing else.
 * Each method returns false, and does nothing, for a link that no member is on.
 */
public final class Inputs {
  private final Connections connections;
  private final ControlInput control;
  private final BinaryInput binary;

  public Inputs(Connections connections, ControlInput control, BinaryInput binary) {
    this.connections = connections;
    this.control = control;
    this.binary = binary;
  }

  public boolean text(long link, String text, double now) {
    return from(link, now, (sender, own) -> control.take(sender, own, text, now));
  }

  public boolean binary(long link, byte[] message, double now) {
    return from(link, now, (sender, own) -> binary.take(sender, own, message, now));
  }

  public boolean pace(long link, int div, boolean stalled, double now) {
    return from(link, now, (member, own) -> control.pace(member, own, div, stalled));
  }

  public boolean drop(long link, double now) {
    return from(link, now, (member, own) -> connections.drop(member, now));
  }

  private boolean from(long link, double now, BiConsumer<Member, Link> input) {
    Member member = connections.memberOn(link);
    if (member == null) {
      return false;
    }
    try {
      input.accept(member, Objects.requireNonNull(member.link()));
    } catch (Refusal refusal) {
      connections.close(member, refusal, now);
    }
    return true;
  }
}
