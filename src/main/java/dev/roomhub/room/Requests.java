package dev.roomhub.room;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.state.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a seated page may ask for, apart from writes. A request that is the host's or the leader's
 * alone is refused from anyone else but is no fault, since the job may have moved meanwhile.
 */
final class Requests {
  private final RoomParts room;
  private final Door door;
  private final Starter starter;
  private final LobbyChanges lobby;

  Requests(RoomParts room, Door door, Starter starter) {
    this.room = room;
    this.door = door;
    this.starter = starter;
    lobby = new LobbyChanges(room, door);
  }

  void control(Member sender, Reader reader, ControlMessage message, double now) {
    count(sender, now);
    if (message instanceof ControlMessage.Show show) {
      show(sender, show.presence(), now);
    } else if (message instanceof ControlMessage.Rate rate) {
      room.frames.ask(reader, rate.div());
    } else if (message instanceof ControlMessage.Start start) {
      sender.effort.copied(room.footprint, room.tickedMs);
      starter.ask(new Asker(sender, reader, start.id()), start, now);
    } else if (message instanceof ControlMessage.Peek peek) {
      room.savedGames.peeking(sender);
      room.saves.peek(
          new Asker(sender, reader, peek.id()),
          answer -> room.savedGames.peeked(sender, answer, peek.offer()));
    } else if (message instanceof ControlMessage.Leave) {
      door.remove(sender, Door.left(), now);
    } else if (message instanceof ControlMessage.LobbyChange change) {
      lobby.apply(new Asker(sender, reader, change.id()), change, now);
    } else {
      throw Refusal.malformed("a socket joins once");
    }
  }

  void ping(Member sender, Reader reader, BinaryMessage.Ping ping, double now) {
    count(sender, now);
    sender.rtt = ping.rtt();
    reader.send(room.output, ping.pong(now));
  }

  void act(Member sender, BinaryMessage.Acts acts) {
    room.actions.take(sender, acts, refusal(sender, acts));
  }

  void save(Member sender, Reader reader, BinaryMessage.Save save) {
    Asker asker = new Asker(sender, reader, save.id());
    Reader.Term present = new Reader.Term(room.match.number(), room.duty.epoch());
    if (!room.duty.isHost(sender)) {
      asker.refuse(room.output, "Only the host can save.");
    } else if (reader.saveTerm != null && !reader.saveTerm.equals(present)) {
      asker.refuse(room.output, "Play has gone on since that save, under another host or match.");
    } else if (save.data() == Value.Constant.NULL && saveOwnerIsAbsent(sender)) {
      asker.refuse(room.output, "A save is not deleted while the person who owns it is away.");
    } else {
      room.saves.save(asker, save.data(), room.spec.version());
    }
  }

  private boolean saveOwnerIsAbsent(Member host) {
    String owner = room.saves.owner();
    return owner != null
        && !owner.equals(host.person)
        && room.roster.pagesOf(owner).stream().noneMatch(Member::isLooking);
  }

  private static void count(Member sender, double now) {
    if (!sender.controlMessages.take(1, now)) {
      throw Refusal.overLimit("a player sends at most 50 control messages a second");
    }
  }

  private void show(Member sender, Presence presence, double now) {
    if (presence == Presence.VISIBLE && sender.presence != Presence.VISIBLE) {
      sender.lastBeat = now;
      room.idleness.activity(now);
    }
    sender.presence = presence;
    room.changes.state();
  }

  private @Nullable Verdict refusal(Member sender, BinaryMessage.Acts acts) {
    if (acts.match() != room.match.number()) {
      return Verdict.MATCH_OVER;
    }
    // Refusing would settle the earlier ones too, and the host may have accepted those.
    if (room.match.phase() == Match.Phase.OVER && !sender.ledger.hasPending()) {
      return Verdict.MATCH_OVER;
    }
    return room.match.isWatcher(sender) ? Verdict.WATCHER : null;
  }
}
