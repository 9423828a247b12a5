// The link that carries a guest's secret to another browser.
import { replaceAddress, withoutSecret } from "./address.ts";

/** Only secrets as room.js makes them count, so one that was cut short is never taken for another person's. */
const SECRET = /#me=([\da-v]{32}\b)?/;

/** Empty for a mangled link, and null for any other text. */
export function secretIn(link: string): string | null {
  const match = SECRET.exec(link);
  return match && (match[1] ?? "");
}

/** Takes a secret off the address and returns it. A browser that is nobody yet becomes that person. */
export function takeSecretFromAddress(): string | null {
  const secret = secretIn(globalThis.location?.hash);
  const storage = globalThis.tickcli?.storage?.browser;
  if (secret !== null) replaceAddress(withoutSecret(location.href));
  if (secret && !storage?.get("person")) storage?.set("person", secret);
  return secret;
}
