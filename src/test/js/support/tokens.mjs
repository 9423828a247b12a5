// JWTs and key files, made without the library that the hub checks them with.
import { createHmac, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../../../../tools/harness/hub.mjs";

export const SECRET = "a secret that the site and the hub share";

const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");

/** `key` is a shared secret, or a private key for ES256. `header` adds to the usual one or overrides it. */
export function jwt(claims, key = SECRET, header = {}) {
  const alg = typeof key === "string" ? "HS256" : "ES256";
  const body = `${encoded({ alg, typ: "JWT", ...header })}.${encoded(claims)}`;
  const signature =
    typeof key === "string"
      ? createHmac("sha256", key).update(body).digest()
      : sign("sha256", Buffer.from(body), { key, dsaEncoding: "ieee-p1363" });
  return `${body}.${signature.toString("base64url")}`;
}

export function keyFile(content = `${SECRET}\n`) {
  const file = join(tempFolder(), "key");
  writeFileSync(file, content);
  return file;
}
