package dev.roomhub.room;

import dev.roomhub.protocol.BinaryMessage;
import dev.roomhub.protocol.ControlMessage;
import dev.roomhub.protocol.Presence;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a seated page may ask for, apart from writes. A request that is the host's alone does
 * nothing from anyone else and is no fault, since duty may have moved while it was on its way.
 */
final class Requests {
  private final RoomParts room;
  private final Door door;
  private final Starter starter;

  Requests(RoomParts room, Door door, Starter starter) {
    this.room = room;
    this.door = door;
    this.starter = starter;
  }

  void control(Member sender, Reader reader, ControlMessage message, double now) {
    count(sender, now);
    boolean hosts = room.duty.isHost(sender);
    if (message instanceof ControlMessage.Show show) {
      show(sender, show.presence(), now);
    } else if (message instanceof ControlMessage.Rate rate) {
      room.frames.ask(reader, rate.div());
    } else if (message instanceof ControlMessage.Start start) {
      sender.effort.copied(room.footprint, room.tickedMs);
      starter.ask(new Asker(sender, reader, start.id()), start, now);
    } else if (message instanceof ControlMessage.Peek peek) {
      room.saves.peek(new Asker(sender, reader, peek.id()));
    } else if (message instanceof ControlMessage.Leave) {
      door.remove(sender, Door.left(), now);
    } else {
      changeLobby(sender, hosts, message, now);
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
    if (room.duty.isHost(sender)) {
      room.saves.save(asker, save.data());
    } else {
      asker.refuse(room.output, "Only the host can save.");
    }
  }

  private static void count(Member sender, double now) {
    if (!sender.controlMessages.take(1, now)) {
      throw Refusal.overLimit("a player sends at most 50 control messages a second");
    }
  }

  private void changeLobby(Member sender, boolean hosts, ControlMessage message, double now) {
    if (message instanceof ControlMessage.Rename rename) {
      if (!sender.signedIn()) {
        sender.rename(rename.name());
      }
    } else if (message instanceof ControlMessage.ChooseTeam choice) {
      if (room.match.phase() != Match.Phase.PLAYING) {
        room.match.teams.choose(sender, choice.team());
      }
    } else if (message instanceof ControlMessage.SetPrivate setting) {
      room.roster.isPrivate = hosts ? setting.on() : room.roster.isPrivate;
    } else if (message instanceof ControlMessage.Kick kick) {
      Member unwanted = room.roster.byId(kick.player());
      if (hosts && unwanted != null && !room.duty.isHost(unwanted)) {
        room.roster.ban(unwanted);
        door.remove(unwanted, Roster.kicked(), now);
      }
    } else {
      throw Refusal.malformed("a socket joins once");
    }
    room.idleness.activity(now);
    room.changes.news();
    // Nobody sends these again after a failover, which would put a private room back on the list.
    room.changes.mustKeep();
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
