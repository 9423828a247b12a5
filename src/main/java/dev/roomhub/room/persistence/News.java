package dev.roomhub.room.persistence;

/**
 * Whether pages are due a room message, and how soon. A part that has changed what that message
 * shows says so here; the message itself is made later, from the room as it then stands.
 */
public final class News {
  private final OutputGate gate;
  private final CheckpointSchedule checkpoints;
  private boolean pending;
  private boolean urgent;
  private long heldFor;
  private long lastWelcome;
  private boolean welcomesWait;
  private boolean awaitsDatabase;

  public News(OutputGate gate, CheckpointSchedule checkpoints) {
    this.gate = gate;
    this.checkpoints = checkpoints;
  }

  public void tellWithNextFrame() {
    pending = true;
    checkpoints.markDirty();
  }

  /** A page is waiting to hear where things stand. */
  public void tellAtOnce() {
    tellWithNextFrame();
    urgent = true;
  }

  /** For a leave, start, result or new authority: no room message goes out ahead of that. */
  public void tellOnceCheckpointed() {
    tellAtOnce();
    heldFor = gate.stampUrgently();
  }

  /** The others hear of a join with the next frame. Its welcome waits for the stamp returned. */
  public long tellOfJoin() {
    tellWithNextFrame();
    lastWelcome = gate.stampUrgently();
    welcomesWait = !gate.passes(lastWelcome);
    urgent |= !welcomesWait;
    return lastWelcome;
  }

  /** The gate has opened further. */
  public void checkpointed() {
    urgent |= welcomesWait;
    welcomesWait = !gate.passes(lastWelcome);
  }

  /** A result waits a moment for the scores that it brought. */
  public void holdForDatabase(boolean on) {
    awaitsDatabase = on;
  }

  public boolean isHeld() {
    return awaitsDatabase || !gate.passes(heldFor);
  }

  public boolean isUrgent() {
    return urgent;
  }

  /** Whether pages are to be told now; it counts as done. */
  public boolean takeIfDue(boolean atTick) {
    boolean due = (urgent || (atTick && pending)) && !isHeld();
    if (due) {
      urgent = false;
      pending = false;
    }
    return due;
  }
}
