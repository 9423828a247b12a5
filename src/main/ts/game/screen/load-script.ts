import { element } from "./page.ts";

/** Only known while this script first runs, and never in a bundle. */
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
export const scriptAddress = script?.src;

/**
 * Loads a script from beside this one or else, for a site that has copies of only some, from the hub.
 * `read` gives its global, and throws if the site had something else to say at that address.
 */
export function loadScript<T>(name: string, hub: string | null | undefined, read: () => T): Promise<T> {
  // In a plain script, import() cannot reach a hub on another origin, or a file.
  const byTag = (src: string) =>
    new Promise((onload, onerror) => {
      Object.assign(element("script", document.head), { onload, onerror, nonce: script?.nonce, src });
    }).then(read);
  const besideMe = byTag(new URL(name, scriptAddress || location.href).href);
  return hub
    ? besideMe.catch(() => byTag(hub.replace(/^ws/i, "http").replace(/(\/ws)?\/*([?#].*)?$/, "/") + name))
    : besideMe;
}
