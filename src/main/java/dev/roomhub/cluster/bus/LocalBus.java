package dev.roomhub.cluster.bus;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import io.vertx.core.eventbus.MessageConsumer;
import io.vertx.core.tracing.TracingPolicy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The event bus within this node: messages are handed over as they are, never copied. Most are for
 * their sender's own event loop, and those go straight into its queue, in the same order.
 */
public final class LocalBus {
  /** Takes what this node's sockets have for rooms on other nodes. */
  public static final String TO_OTHER_NODES = "relay";

  private static final String[] DESTINATIONS =
      IntStream.rangeClosed(0, Links.RELAY).mapToObj(i -> "pages." + i).toArray(String[]::new);

  private record Listener(Thread thread, Context context, Consumer<Object> handler) {}

  private final Map<String, Listener> listeners = new ConcurrentHashMap<>();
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
    Listener listener = listeners.get(address);
    if (listener != null && listener.thread() == Thread.currentThread()) {
      listener.context().runOnContext(v -> listener.handler().accept(message));
    } else {
      bus.send(address, message, options);
    }
  }

  /**
   * Call it on an event loop, where the handler then runs. An address has one at a time.
   *
   * @return what ends that
   */
  @SuppressWarnings("unchecked") // An address takes one type of message.
  public <T> Runnable consume(String address, Consumer<T> handler) {
    Listener listener =
        new Listener(Thread.currentThread(), Vertx.currentContext(), (Consumer<Object>) handler);
    listeners.put(address, listener);
    MessageConsumer<T> consumer =
        bus.localConsumer(address, message -> handler.accept(message.body()));
    return () -> {
      listeners.remove(address, listener);
      consumer.unregister();
    };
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
