// Vite's own proxy needs its target before the hub has a port, and prints a stack for each page that goes away.
import { type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import type { ViteDevServer } from "vite";

const HOST = "127.0.0.1";
const pathOf = ({ url = "" }: IncomingMessage) => url.replace(/\?.*/, "");

/** The request keeps its Host header, so the hub takes the page for one of its own. */
function relay(asked: IncomingMessage, page: Duplex, head: Buffer, port: number): void {
  const hub = connect({ host: HOST, port, noDelay: true });
  const headers = asked.rawHeaders.map((text, i) => (i % 2 ? `${text}\r\n` : `${text}: `)).join("");
  hub.write(`GET ${asked.url} HTTP/1.1\r\n${headers}\r\n`, "latin1");
  hub.write(head);
  page.pipe(hub).pipe(page);
  hub.on("error", () => page.destroy());
  page.on("error", () => {}).on("close", () => hub.end());
}

/** Passes on what a page needs of its hub, and nothing else. */
export function proxyHub(server: ViteDevServer, port: () => number): void {
  server.httpServer?.on("upgrade", (asked: IncomingMessage, page: Duplex, head: Buffer) => {
    if (pathOf(asked) === "/ws") relay(asked, page, head, port());
  });
  server.middlewares.use((asked, response, next) => {
    const path = pathOf(asked);
    if (!["/ws", "/healthz", "/readyz"].includes(path)) return next();
    request({ host: HOST, port: port(), path, method: asked.method, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, { "Cache-Control": "no-store" })),
    )
      .on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end()))
      .end();
  });
}
