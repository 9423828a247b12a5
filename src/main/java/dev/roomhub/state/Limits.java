package dev.roomhub.state;

/** The limits that pages know of too. Sizes are bytes of JSON. */
public final class Limits {
  public static final int NESTING = 32;
  public static final int STATE_BYTES = 512 * 1024;
  public static final int SAVE_BYTES = 512 * 1024;
  public static final int PROFILE_BYTES = 64 * 1024;
  public static final int NOTES_BYTES = 256 * 1024;
  public static final int ACTION_BYTES = 16 * 1024;
  public static final int INPUT_BYTES = 512;
  public static final int EFFECT_BYTES = 2 * 1024;

  /** 2 KB of the game's data, and room for the kind and the motion. */
  public static final int THING_BYTES = 2 * 1024 + 256;

  public static final int PLAYERS = 64;
  public static final int DROP_IN_PLAYERS = 256;
  public static final int OPEN_WORLD_PLAYERS = 1_000;
  public static final int PLAYER_FIELDS = 32;
  public static final int NAME_CHARACTERS = 24;
  public static final int KEY_CHARACTERS = 256;

  /** The name of an action, an effect or a kind of thing. */
  public static final int LABEL_CHARACTERS = 64;

  public static final int UNANSWERED_ACTIONS = 1_000;
  public static final int UNANSWERED_ACTION_BYTES = 256 * 1024;

  /** How many of a page's inputs the hub keeps that the rules have yet to apply. */
  public static final int KEPT_INPUTS = 256;

  /** How long after its end a shot can still reach the rules, which sweep all of its path. */
  public static final int SHOT_KEPT_MS = 500;

  /** How long a seat is held after a drop, and after one of a hidden tab. */
  public static final int SEAT_HOLD_MS = 30_000;

  public static final int HIDDEN_SEAT_HOLD_MS = 300_000;

  /** The latest time that a new room's clock may start at. */
  public static final long LATEST_CLOCK_MS = 10_000_000_000L;

  private Limits() {}
}
