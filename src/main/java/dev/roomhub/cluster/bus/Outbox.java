package dev.roomhub.cluster.bus;

import java.util.ArrayList;
import java.util.List;

/** Gathers output for pages, so that each event loop gets one message for a whole step. */
public final class Outbox {
  private final LocalBus bus;
  private List<ToPage> items = new ArrayList<>();

  /** One bit for each {@link Links#destination}. */
  private long destinations;

  public Outbox(LocalBus bus) {
    this.bus = bus;
  }

  public void add(ToPage item) {
    items.add(item);
    for (long link : item.links()) {
      destinations |= 1L << Links.destination(link);
    }
  }

  public void flush() {
    if (items.isEmpty()) {
      return;
    }
    ToPage.Delivery delivery = new ToPage.Delivery(items);
    items = new ArrayList<>();
    for (; destinations != 0; destinations &= destinations - 1) {
      bus.send(LocalBus.pages(Long.numberOfTrailingZeros(destinations)), delivery);
    }
  }

  public void send(ToPage item) {
    add(item);
    flush();
  }
}
