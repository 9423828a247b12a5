package dev.roomhub.gateway;

import dev.roomhub.cluster.lobby.ListRow;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.protocol.control.ControlMessage;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Answers pages that ask for the room list. */
final class RoomListHandler {
  private final RoomList list;
  private final Context context;
  private final boolean on;

  RoomListHandler(RoomList list, Context context, boolean on) {
    this.list = list;
    this.context = context;
    this.on = on;
  }

  /** Never fails. {@code ownCode} is the asker's room. */
  Future<String> answer(ControlMessage.Rooms ask, @Nullable String ownCode) {
    if (!on) {
      return Future.succeededFuture(message(ask, "\"off\":true"));
    }
    return Future.fromCompletionStage(
            list.ask(ask.spec().key()).thenApply(rows -> message(ask, rows(rows, ownCode))),
            context)
        .otherwise(failure -> error(ask, "The room list cannot be had right now."));
  }

  static String tooOften(ControlMessage.Rooms ask) {
    return error(ask, "Over the limit: one room list a second.");
  }

  private static String rows(List<ListRow.Rendered> rows, @Nullable String ownCode) {
    StringJoiner field = new StringJoiner(",", "\"rooms\":[", "]");
    rows.forEach(row -> field.add(row.code().equals(ownCode) ? row.ownJson() : row.json()));
    return field.toString();
  }

  private static String error(ControlMessage.Rooms ask, String plainText) {
    return message(ask, "\"error\":\"" + plainText + "\"");
  }

  private static String message(ControlMessage.Rooms ask, String field) {
    return "{\"t\":\"rooms\",\"id\":" + ask.id() + "," + field + "}";
  }
}
