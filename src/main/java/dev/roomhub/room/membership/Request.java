package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.control.Answers;

/** A numbered request that waits for its answer. */
public interface Request {
  long id();

  /** Does nothing if whoever asked can no longer hear it. */
  void answer(ObjectNode answer);

  default ObjectNode yes() {
    return Answers.yes(id());
  }

  default ObjectNode no(String reason) {
    return Answers.no(id(), reason);
  }

  default void refuse(String reason) {
    answer(no(reason));
  }
}
