import { refusal } from "../link/link.ts";
import { DIAL_MS, type Dial, Socket } from "../link/socket.ts";
import type { Answer, Query } from "../wire/messages.ts";

export function askOnOwnSocket(dial: Dial, query: Query): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const socket = new Socket(dial, () => ({ ...query, id: 1 }), {
      heard(message) {
        if (!(message && "id" in message)) return;
        clearTimeout(timer);
        socket.close();
        resolve(message as Answer);
      },
      closed(closed) {
        clearTimeout(timer);
        reject(refusal(closed));
      },
    });
    const timer = setTimeout(() => socket.abort(), 2 * DIAL_MS);
  });
}
