package dev.roomhub.cluster.member;

import java.io.IOException;

/** One of the ports between nodes cannot be opened. */
public final class PortException extends RuntimeException {
  private final int port;

  PortException(int port, IOException cause) {
    super(cause);
    this.port = port;
  }

  public int port() {
    return port;
  }
}
