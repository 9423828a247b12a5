package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A page's request. Its link may have closed since. */
public record PendingRequest(Member member, Link link, long id) implements Request {
  @Override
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
