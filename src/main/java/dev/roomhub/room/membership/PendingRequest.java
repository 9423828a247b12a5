package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;

/** A request {@code id} that waits for its answer. Its link may have closed since. */
public record PendingRequest(Member member, Link link, long id) {
  public ObjectNode yes() {
    return Json.message("answer").put("id", id).put("ok", true);
  }

  public ObjectNode no(String reason) {
    return yes().put("ok", false).put("reason", reason);
  }

  public void refuse(String reason) {
    answer(no(reason));
  }

  public void answer(ObjectNode answer) {
    if (link.equals(member.link())) {
      link.send(answer.toString());
    }
  }

  /** The answer follows the first room message after the stamp has passed the gate. */
  public void answerAfterNews(ObjectNode answer, long stamp) {
    link.defer(answer.toString(), stamp);
  }
}
