import type { GameError, ScreenHandle } from "../contract.ts";

const PLACE = /(https?:\/\/\S+?):(\d+):\d+/g;
const LIBRARY = /\/(room|game|playground\/probe)\.js(\?|$)/;

/** The SDK throws many of an author's mistakes, so the place to show is the first one outside it. */
function gameErrorOf(error: unknown, fallback: GameError): GameError {
  const places = [...(error instanceof Error ? `${error.stack}` : "").matchAll(PLACE)];
  const { url = "", line = 0 } =
    [...places.map(([, url = "", line]) => ({ url, line: Number(line) })), fallback].find(
      ({ url }) => !LIBRARY.test(url),
    ) ?? {};
  return { message: error instanceof Error ? `${error}` : fallback.message, url: url.replace(/[?#].*/, ""), line };
}

export function reportErrors(handle: ScreenHandle): void {
  const onError = (event: Event) => {
    if (event instanceof ErrorEvent) {
      // A syntax error has no stack, and only the event knows its place.
      handle.failed(gameErrorOf(event.error, { message: event.message, url: event.filename, line: event.lineno }));
    } else {
      const { src, href } = event.target as { src?: string; href?: string };
      handle.failed({ message: "This file, or one that it imports, did not load.", url: src ?? href ?? "", line: 0 });
    }
  };
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) =>
    handle.failed(gameErrorOf(reason, { message: `A promise was rejected: ${String(reason)}`, url: "", line: 0 })),
  );
}
