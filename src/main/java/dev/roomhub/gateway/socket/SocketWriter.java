package dev.roomhub.gateway.socket;

import dev.roomhub.protocol.CloseCode;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.unix.Socket;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.internal.http.WebSocketInternal;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The writing end of a WebSocket. It reaches under Vert.x, whose API cannot share a frame between
 * sockets, hold back a flush, or close a socket that has stopped reading.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write closes the channel, which is handled
public final class SocketWriter {
  private static final long CLOSE_TIMEOUT_MS = 3000;

  /** By default the kernel would hide megabytes of a slow reader's queue. */
  private static final long KERNEL_UNSENT_BYTES = 4096;

  private static final int KERNEL_BUFFER_BYTES = 16 * 1024;

  private final ServerWebSocket socket;
  private final ChannelHandlerContext netty;
  private final ReaderQueue queue;
  private final Channel channel;
  private final ChannelFutureListener written;

  /** What has been written since the last flush, while that is all there is to send. */
  private @Nullable ByteBuf sole;

  public SocketWriter(ServerWebSocket socket, ReaderQueue queue) {
    this.socket = socket;
    this.queue = queue;
    netty = ((WebSocketInternal) socket).channelHandlerContext();
    written = either -> queue.written();
    channel = netty.channel();
    if (channel instanceof EpollSocketChannel) {
      channel.config().setOption(EpollChannelOption.TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES);
    } else {
      channel.config().setOption(ChannelOption.SO_SNDBUF, KERNEL_BUFFER_BYTES);
    }
  }

  public static boolean isTooLarge(Throwable failure) {
    return failure instanceof CorruptedWebSocketFrameException corrupt
        && corrupt.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG);
  }

  /** Netty tells this fault from others only by its words. */
  public static boolean isUnmasked(Throwable failure) {
    return isMalformed(failure) && String.valueOf(failure.getMessage()).contains("not masked");
  }

  public static boolean isMalformed(Throwable failure) {
    return failure instanceof CorruptedWebSocketFrameException;
  }

  /** Queues whole frames until the next flush. The caller keeps its own reference. */
  public void write(ByteBuf frames) {
    if (sole == null && queue.isEmpty()) {
      sole = frames.retain();
    } else {
      queueSole(0);
      enqueue(frames, 0);
    }
  }

  public void flush() {
    if (sole != null) {
      queueSole(sendAtOnce(sole));
    }
    if (!queue.isEmpty()) {
      netty.flush();
    }
  }

  /** Nearly every frame fits into the kernel's buffer, and so can skip Netty's queue. */
  private int sendAtOnce(ByteBuf frames) {
    if (!(channel instanceof EpollSocketChannel epoll && frames.hasMemoryAddress())
        || !channel.isActive()
        || channel.unsafe().outboundBuffer().totalPendingWriteBytes() > 0) {
      return 0;
    }
    try {
      return ((Socket) epoll.fd())
          .sendAddress(frames.memoryAddress(), frames.readerIndex(), frames.writerIndex());
    } catch (IOException broken) {
      // Netty meets the same failure, and closes the channel.
      return 0;
    }
  }

  private void queueSole(int sentBytes) {
    if (sole != null) {
      if (sentBytes < sole.readableBytes()) {
        enqueue(sole, sentBytes);
      }
      sole.release();
      sole = null;
    }
  }

  private void enqueue(ByteBuf frames, int sentBytes) {
    ByteBuf rest = frames.retainedDuplicate().skipBytes(sentBytes);
    queue.queued(rest.readableBytes(), Framing.isText(frames));
    netty.write(rest, netty.newPromise().addListener(written));
  }

  /** Says why after all that is queued, and cuts the connection if the page does not take that. */
  public void close(CloseCode code, String reason) {
    flush();
    socket.close((short) code.number(), Framing.closeReason(reason));
    netty.executor().schedule(() -> netty.close(), CLOSE_TIMEOUT_MS, TimeUnit.MILLISECONDS);
  }
}
