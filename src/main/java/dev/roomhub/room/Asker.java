package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;

/** A socket that waits for the answer to its request {@code id}. It may have closed since. */
record Asker(Member member, Reader reader, long id) {
  ObjectNode yes() {
    return Json.message("answer").put("id", id).put("ok", true);
  }

  ObjectNode no(String reason) {
    return yes().put("ok", false).put("reason", reason);
  }

  void refuse(RoomOutput output, String reason) {
    answer(output, no(reason));
  }

  @SuppressWarnings("ReferenceEquality")
  void answer(RoomOutput output, ObjectNode answer) {
    if (member.reader() == reader) {
      reader.send(output, answer.toString());
    }
  }
}
