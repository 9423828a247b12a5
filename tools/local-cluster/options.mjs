// bin/cluster's own options, and the ports that they lead to.
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, isIPv4 } from "node:net";

export const USAGE = `Usage: bin/cluster [options] [options for each node, such as --games DIR]
Starts three nodes behind nginx.

  --port PORT        Where players connect. Default 8080; 0 takes a free one.
  --bind ADDRESS     Where that port listens. Default 127.0.0.1; 0.0.0.0 lets other devices in.
  --path PATH        Serve the hub under this path, such as /play/. Default /.
  --admin-port PORT  The monitor's port, on 127.0.0.1. Default: a free one.

Saves last until it stops, unless --db names a database.`;

/** @param {string[]} words the command line */
export function readOptions(words) {
  /** @type {Record<string, string>} */
  const own = { "--port": "8080", "--bind": "127.0.0.1", "--path": "/", "--admin-port": "0" };
  const forNodes = [];
  for (let at = 0; at < words.length; at++) {
    const [name, value] = words[at].split(/=(.*)/s);
    if (Object.hasOwn(own, name)) own[name] = (value ?? words[++at] ?? "").trim();
    else forNodes.push(words[at]);
  }
  /** @param {string} name @param {boolean} fits @param {string} expected */
  const check = (name, fits, expected) => {
    if (!fits) throw new Error(`${name}: '${own[name]}' is not ${expected}`);
  };
  for (const name of ["--port", "--admin-port"]) {
    check(name, /^\d+$/.test(own[name]) && Number(own[name]) <= 65_535, "a port from 0 to 65535");
  }
  check("--bind", isIPv4(own["--bind"]), "an IPv4 address");
  check("--path", /^[\w/~-]+$/.test(own["--path"]), "a path of letters, digits and dashes, such as /play/");
  return {
    port: Number(own["--port"]),
    adminPort: Number(own["--admin-port"]),
    bind: own["--bind"],
    path: `/${own["--path"]}/`.replace(/\/+/g, "/"),
    forNodes,
  };
}

/**
 * Port 0 gets one below those that the system hands out, which any connection could take before a node has started.
 * @param {number} port
 * @param {string} host
 */
async function listen(port, host) {
  for (let tries = 1; ; tries++) {
    const server = createServer().listen(port || randomInt(10_000, 20_000), host);
    try {
      await once(server, "listening");
      return server;
    } catch (error) {
      if (port || tries === 100) throw error;
    }
  }
}

/**
 * Finds out that all of these can be listened on, and turns each 0 into a free port.
 * @param {{port: number, host?: string, option?: string}[]} wishes
 */
export async function choosePorts(wishes) {
  const servers = [];
  try {
    for (const { port, host = "127.0.0.1", option } of wishes) {
      const server = await listen(port, host).catch(({ code }) => {
        const reason = code === "EADDRINUSE" ? `it is already in use; choose another with ${option}` : code;
        throw new Error(`Cannot listen on port ${port} of ${host}: ${reason}`);
      });
      servers.push(server);
    }
    return servers.map((server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port);
  } finally {
    await Promise.all(servers.map((server) => new Promise((closed) => server.close(closed))));
  }
}
