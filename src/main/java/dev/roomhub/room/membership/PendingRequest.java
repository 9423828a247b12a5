package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.control.Answers;

/** A request {@code id} that waits for its answer. Its link may have closed since. */
public record PendingRequest(Member member, Link link, long id) {
  public ObjectNode yes() {
    return Answers.yes(id);
  }

  public ObjectNode no(String reason) {
    return Answers.no(id, reason);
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
