import { UNREACHABLE } from "../../common/close-codes.ts";
import { DIAL_MS, type Dial } from "./socket.ts";

/** What a probe closes with when the hub has answered it, so that the dial follows at once. */
export const HUB_ANSWERS = 0;
/** Longer than Firefox remembers a failure. */
const MAX_HOLD_S = 80;

/**
 * Browsers hold a WebSocket back after failed handshakes, Firefox by half as long again for each, up to a minute.
 * Firefox also keeps an unanswered handshake's connection after the page has given it up, until it has none left.
 * Plain requests suffer from neither, so after two dials that did not open, one stands in for most of the next.
 */
export function probing(dial: Dial): Dial {
  let url: string;
  let unopened = 0;
  /** From then on a dial goes ahead whatever a probe would say. */
  let heldUntil = 0;
  /** A page's policy or a proxy may stop every probe. Until that is known, only Firefox has more to gain than to lose. */
  let works = /Firefox/.test(globalThis.navigator?.userAgent);

  async function ask(signal: AbortSignal): Promise<boolean> {
    try {
      // A balancer without a hub says 404 or more.
      return (await fetch(url, { method: "HEAD", signal })).status < 404;
    } catch {
      return false;
    }
  }

  return () => {
    if (works && performance.now() < heldUntil) {
      // Probes that were left hanging would take up the few connections that a browser makes to one host.
      const asking = new AbortController();
      const standIn = { close: () => asking.abort() } as WebSocket;
      ask(asking.signal).then((answers) => {
        // Two dials again: a balancer that takes turns could give every probe to a good node, and every dial to a bad one.
        if (answers) unopened = heldUntil = 0;
        standIn.onclose?.({ code: answers ? HUB_ANSWERS : UNREACHABLE } as CloseEvent);
      });
      return standIn;
    }
    const socket = dial();
    url = socket.url.replace("ws", "http");
    heldUntil = performance.now() + 1000 * Math.min(3 ** ++unopened - 3, MAX_HOLD_S);
    socket.addEventListener("open", async () => {
      unopened = heldUntil = 0;
      const asking = new AbortController();
      const giveUp = () => asking.abort();
      const deadline = setTimeout(giveUp, DIAL_MS);
      socket.addEventListener("close", giveUp);
      const answers = await ask(asking.signal);
      clearTimeout(deadline);
      // One that hangs may have met a frozen node, which says nothing about the next.
      if (!asking.signal.aborted) works = answers;
    });
    return socket;
  };
}
