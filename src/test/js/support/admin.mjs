// Reading a node's admin port.
import assert from "node:assert/strict";

/** The samples of /metrics, by their name with its labels. `url` ends in a slash. */
export async function scrape(url) {
  const response = await fetch(`${url}metrics`);
  assert.match(response.headers.get("content-type"), /^text\/plain; version=0\.0\.4/);
  const samples = (await response.text()).matchAll(/^(\w.*) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}

/** The nodes that the monitor shows. */
export const statusAt = async (url) => (await (await fetch(`${url}status`)).json()).nodes;

export const answersOk = (url) =>
  fetch(url).then(
    async (response) => (await response.text()) && response.ok,
    () => false,
  );
