package dev.roomhub.cluster.bus;

import dev.roomhub.protocol.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends one socket's messages to a bus address, and queues them until that address is known. */
public final class Route {
  private static final int MAX_WAITING_BYTES = 256 * 1024;
  private static final int MESSAGE_OVERHEAD = 64;

  private final LocalBus bus;
  private List<ToRoom> waiting = new ArrayList<>();
  private int waitingBytes;
  private @Nullable String address;

  public Route(LocalBus bus) {
    this.bus = bus;
  }

  /**
   * Keeps the order of messages.
   *
   * @throws Refusal if too much is waiting; never for a drop or a pace
   */
  public void send(ToRoom message) {
    if (address != null) {
      bus.send(address, message);
      return;
    }
    if (message instanceof ToRoom.Binary binary) {
      count(binary.message().length);
    } else if (message instanceof ToRoom.Text text) {
      count(text.message().length());
    }
    waiting.add(message);
  }

  /** Says goodbye in the page's place, however much is waiting. */
  public void giveUpSeat(long link) {
    waitingBytes = 0;
    send(new ToRoom.Text(link, "{\"t\":\"leave\"}"));
  }

  private void count(int bytes) {
    waitingBytes += bytes + MESSAGE_OVERHEAD;
    if (waitingBytes > MAX_WAITING_BYTES) {
      throw Refusal.overLimit("256 KB sent before the welcome");
    }
  }

  public void open(String found) {
    address = found;
    waiting.forEach(message -> bus.send(found, message));
    waiting = List.of();
  }
}
