package dev.roomhub.cluster.bus;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import io.vertx.core.eventbus.MessageConsumer;
import io.vertx.core.tracing.TracingPolicy;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The event bus within this node: messages are handed over as they are, never copied. */
public final class LocalBus {
  /** Takes what this node's sockets have for rooms on other nodes. */
  public static final String TO_OTHER_NODES = "relay";

  private static final String[] DESTINATIONS =
      IntStream.rangeClosed(0, Links.RELAY).mapToObj(i -> "pages." + i).toArray(String[]::new);

  private final EventBus bus;
  private final DeliveryOptions options;

  public LocalBus(EventBus bus) {
    this.bus = bus;
    ByReference codec = new ByReference();
    bus.registerCodec(codec);
    options =
        new DeliveryOptions()
            .setLocalOnly(true)
            .setCodecName(codec.name())
            .setTracingPolicy(TracingPolicy.IGNORE);
  }

  /** The address that takes deliveries for a {@link Links#destination}. */
  public static String pages(int destination) {
    return DESTINATIONS[destination];
  }

  public void send(String address, Object message) {
    bus.send(address, message, options);
  }

  /** The handler runs on the caller's context. */
  public <T> MessageConsumer<T> consume(String address, Consumer<T> handler) {
    return bus.localConsumer(address, message -> handler.accept(message.body()));
  }

  private static final class ByReference implements MessageCodec<Object, Object> {
    @Override
    public void encodeToWire(Buffer buffer, Object message) {
      throw new UnsupportedOperationException("Local messages never leave the node");
    }

    @Override
    public Object decodeFromWire(int position, Buffer buffer) {
      throw new UnsupportedOperationException("Local messages never leave the node");
    }

    @Override
    public Object transform(Object message) {
      return message;
    }

    @Override
    public String name() {
      return "by-reference";
    }

    @Override
    public byte systemCodecID() {
      return -1;
    }
  }
}
