package dev.roomhub.referee;

/** Why the hub ends a room, in words for its players. */
enum Fault {
  ENDLESS("The game's rules got stuck in a loop, so the hub ended this room."),
  /** The machine may be to blame for this one, so it takes several. */
  STANDSTILL("The game's rules keep standing still, so the hub ended this room."),
  MEMORY("The game's rules took too much memory, so the hub ended this room."),
  CRASH("The game's rules crashed, so the hub ended this room."),
  UNLOADABLE("The game's rules could not be started, so the hub ended this room.");

  private final String reason;

  Fault(String reason) {
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
