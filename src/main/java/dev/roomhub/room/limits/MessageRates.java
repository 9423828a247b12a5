package dev.roomhub.room.limits;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;

/** How many control messages and effects each player may send. */
public final class MessageRates {
  /** What an effect costs its sender at least, which bounds their number too. */
  private static final int LEAST_EFFECT_BYTES = 32;

  private final PerMember<TokenBucket> controlMessages;
  private final PerMember<TokenBucket> effectBytes;

  public MessageRates(Roster roster) {
    controlMessages = roster.perMember(member -> new TokenBucket(50, 200));
    // The SDK keeps to this rate with a smaller burst, since a link delivers in bunches.
    effectBytes = roster.perMember(member -> new TokenBucket(48 * 1024, 96 * 1024));
  }

  /** One too many is a {@link Refusal}. */
  public void countControlMessage(Member sender, double now) {
    if (!controlMessages.of(sender).take(1, now)) {
      throw Refusal.overLimit("a player sends at most 50 control messages a second");
    }
  }

  /** False for one that is to be dropped. */
  public boolean allowsEffect(Member sender, BinaryMessage.Named effect, double now) {
    int bytes = effect.data().jsonBytes() + effect.name().length();
    return effectBytes.of(sender).take(Math.max(LEAST_EFFECT_BYTES, bytes), now);
  }
}
