package dev.roomhub.saves.database;

/** Fails work that would take the stored data past its total size, or fill the disk. */
public final class StorageFull extends RuntimeException {
  public StorageFull() {
    super("The saves are full", null, false, false);
  }
}
