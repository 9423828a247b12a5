package dev.roomhub.budget;

/** An allowance that refills at a steady rate, up to a burst. It starts full. */
public final class TokenBucket {
  private final double perMs;
  private final double burst;
  private double tokens;
  private double filledAt = Double.NEGATIVE_INFINITY;

  public TokenBucket(double perSecond, double burst) {
    perMs = perSecond / 1000;
    this.burst = burst;
  }

  /** False, and takes nothing, when there is not that much. */
  public boolean take(double amount, double nowMs) {
    if (nowMs > filledAt) {
      tokens = Math.min(burst, tokens + (nowMs - filledAt) * perMs);
      filledAt = nowMs;
    }
    if (tokens < amount) {
      return false;
    }
    tokens -= amount;
    return true;
  }

  public void giveBack(double amount) {
    tokens = Math.min(burst, tokens + amount);
  }
}
