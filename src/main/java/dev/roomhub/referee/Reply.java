package dev.roomhub.referee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import java.util.List;

/**
 * A process's answer to one request.
 *
 * @param failed the request threw, and a report says why
 * @param greediest the run whose memory has run away, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
record Reply(
    boolean failed,
    int greediest,
    long residentKb,
    long micros,
    List<Report> reports,
    byte[] body) {
  static Reply parse(byte[] frame) {
    WireReader in = WireReader.ofSnapshot(frame);
    return new Reply(
        in.readFlag(),
        in.readSmall(),
        in.readUint(),
        in.readUint(),
        in.readList(() -> Report.from(Json.parse(in.readString()))),
        in.readRest());
  }

  String text() {
    return new String(body, UTF_8);
  }
}
