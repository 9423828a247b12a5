package dev.roomhub.room.replication;

import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Sockets;
import dev.roomhub.room.persistence.OutputGate;
import java.util.Comparator;
import java.util.List;

/** Tells pages how the room stands: the changes to those who are current, and all to the rest. */
public final class Announcer {
  private final RoomMessages messages;
  private final Welcomes welcomes;
  private final Readers readers;
  private final Frames frames;
  private final Match match;
  private final Authority authority;
  private final OutputGate gate;
  private final Sockets sockets;

  public Announcer(
      RoomMessages messages,
      Welcomes welcomes,
      Readers readers,
      Frames frames,
      Match match,
      Authority authority,
      OutputGate gate,
      Sockets sockets) {
    this.messages = messages;
    this.welcomes = welcomes;
    this.readers = readers;
    this.frames = frames;
    this.match = match;
    this.authority = authority;
    this.gate = gate;
    this.sockets = sockets;
  }

  /** Returns whether any answer or copy still waits for a later room message. */
  boolean announce(int mostCopies, double now) {
    frames.flush(now);
    String changes = messages.changes();
    if (changes != null) {
      send(currentReaders(), changes);
    }
    List<Reader> behind = readers.all().stream().filter(this::needsCopyNow).toList();
    bringUpToDate(firstInLine(behind, mostCopies), now);
    boolean answersWait = behind.size() > mostCopies;
    for (Reader reader : currentReaders()) {
      reader.link().heardOf(match.number(), authority.epoch());
      answersWait |= reader.link().sendDeferred(gate);
    }
    return answersWait;
  }

  /** The host is among them, since the others may be waiting for it. */
  private List<Reader> firstInLine(List<Reader> behind, int most) {
    return behind.size() <= most
        ? behind
        : behind.stream()
            .sorted(Comparator.comparing(reader -> !authority.isHost(reader.member())))
            .limit(most)
            .toList();
  }

  private void bringUpToDate(List<Reader> behind, double now) {
    for (Reader reader : behind) {
      if (reader.link().isArriving()) {
        reader.link().send(welcomes.of(reader.member()));
        reader.member().markWelcomed();
      }
      frames.sendCopy(reader, now);
    }
    if (!behind.isEmpty()) {
      send(behind, messages.full());
      frames.admit(behind);
    }
  }

  /** A stalled reader waits, unless all others would be waiting for it to begin hosting. */
  private boolean needsCopyNow(Reader reader) {
    Link link = reader.link();
    boolean knowsWhatToHost = link.knowsEpoch(authority.epoch()) && link.knowsMatch(match.number());
    return !link.isCurrent()
        && gate.passes(link.welcomeStamp())
        && (!link.isStalled() || (authority.isHost(reader.member()) && !knowsWhatToHost));
  }

  private List<Reader> currentReaders() {
    return readers.all().stream().filter(reader -> reader.link().isCurrent()).toList();
  }

  private void send(List<Reader> to, String message) {
    if (!to.isEmpty()) {
      sockets.send(to.stream().mapToLong(reader -> reader.link().number()).toArray(), message);
    }
  }
}
