package dev.roomhub.room.input;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.limits.CpuBudget;
import dev.roomhub.room.limits.MessageRates;
import dev.roomhub.room.match.Bots;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PendingRequest;
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.replication.Readers;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a seated page's JSON messages and passes each on. A request that is the host's or the
 * leader's alone is refused from anyone else but is no fault, since the job may have moved
 * meanwhile.
 */
public final class ControlInput {
  private final Connections connections;
  private final Starter starter;
  private final LobbyChanges lobby;

  /** Null but under {@code dev}. */
  private final @Nullable Bots playgroundBots;

  private final SaveInput saves;
  private final Readers readers;
  private final CpuBudget cpu;
  private final MessageRates rates;
  private final News news;

  public ControlInput(
      Connections connections,
      Starter starter,
      LobbyChanges lobby,
      @Nullable Bots playgroundBots,
      SaveInput saves,
      Readers readers,
      CpuBudget cpu,
      MessageRates rates,
      News news) {
    this.connections = connections;
    this.starter = starter;
    this.lobby = lobby;
    this.playgroundBots = playgroundBots;
    this.saves = saves;
    this.readers = readers;
    this.cpu = cpu;
    this.rates = rates;
    this.news = news;
  }

  void take(Member sender, Link link, String text, double now) {
    ControlMessage message = ControlMessage.parse(text);
    rates.countControlMessage(sender, now);
    if (message instanceof ControlMessage.Show show) {
      connections.show(sender, show.presence(), now);
    } else if (message instanceof ControlMessage.Rate rate) {
      readers.pageAsksFor(sender, rate.div());
    } else if (message instanceof ControlMessage.Start start) {
      cpu.copied(sender);
      starter.ask(new PendingRequest(sender, link, start.id()), start, now);
    } else if (message instanceof ControlMessage.Peek peek) {
      saves.peek(new PendingRequest(sender, link, peek.id()), peek.offer());
    } else if (message instanceof ControlMessage.Leave) {
      connections.remove(sender, Refusals.left(), now);
    } else if (message instanceof ControlMessage.LobbyChange change) {
      lobby.apply(new PendingRequest(sender, link, change.id()), change, now);
    } else if (message instanceof ControlMessage.FillWithBots fill) {
      if (playgroundBots == null) {
        throw Refusal.malformed("a request that only the playground may make");
      }
      playgroundBots.fillToAtLeast(fill.players());
    } else {
      throw Refusal.malformed("a socket joins once");
    }
  }

  /** What a socket's queue calls for: every {@code div}-th frame, or none while it is stalled. */
  void pace(Member member, Link link, int div, boolean stalled) {
    readers.queueCallsFor(member, div);
    if (link.isStalled() && !stalled) {
      cpu.copied(member);
      news.tellWithNextFrame();
    }
    link.setStalled(stalled);
  }
}
