package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;

/** The hub's answers to a page's numbered requests. */
public final class Answers {
  private Answers() {}

  public static ObjectNode yes(long id) {
    return Json.message("answer").put("id", id).put("ok", true);
  }

  public static ObjectNode no(long id, String reason) {
    return yes(id).put("ok", false).put("reason", reason);
  }

  /** It is worth asking again. */
  public static String notNow(long id, String reason) {
    return no(id, reason).put("again", true).toString();
  }
}
