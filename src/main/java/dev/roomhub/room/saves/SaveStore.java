package dev.roomhub.room.saves;

/** The way from a room to the database of saves. */
public interface SaveStore {
  /** Runs a request, and later gives the room its answer under the ticket, on failure too. */
  void askSaves(long ticket, SaveRequest request);
}
