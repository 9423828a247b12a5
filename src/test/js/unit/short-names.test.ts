// The build may rename only the members that nothing outside a bundle can see.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { shortNames } from "../../../../tools/build/short-names.mjs";

/** In each, the member `it` is seen from outside. */
const SEEN = {
  "written as JSON": "const a = { it: 1 }; a.it; JSON.stringify({ deep: [a] });",
  "read from JSON": "interface A { it: number } (JSON.parse('') as { deep: A[] }).deep[0].it;",
  "read from JSON without a cast": "const a: { it: number } = JSON.parse(''); a.it;",
  "hidden behind a narrower type":
    "const a = { it: 1, b: 1 }; a.it; const send = (b: { b: number }) => JSON.stringify(b); send(a);",
  "passed as unknown": "const a = { it: 1 }; a.it; const send = (_: unknown) => {}; send(a);",
  "stored in a dictionary": "const a = { it: 1 }; a.it; const notes: Record<string, number> = a;",
  "sent by a generic function": "const a = { it: 1 }; a.it; const send = <T>(b: T) => JSON.stringify(b); send(a);",
  "sent by a callback":
    "const a = { it: 1 }; a.it; const give = (take: (b: typeof a) => void) => take(a); give(JSON.stringify);",
  "sent when a promise gives it": "const a = { it: 1 }; a.it; Promise.resolve(a).then((b) => postMessage(b));",
  "copied onto an element": "const a = { it: 1 }; a.it; Object.assign(document.body, a);",
  "given to a global function": "Object.assign(globalThis, { f: (a: { it: number }) => a.it });",
  "listed by its keys": "const a = { it: 1 }; a.it; Object.keys(a);",
  "walked by for…in": "const a = { it: 1 }; a.it; for (const key in a) console.log(key);",
  "asked for with in": "const a = { it: 1 }; a.it; 'it' in a;",
  "read by a key": "const a = { it: 1 }; a.it; const read = (key: keyof typeof a) => a[key];",
  "read without a type": "const a = { it: 1 }; a.it; (globalThis as any).other.it;",
  "handed to a game": "import type { Held } from './api.ts'; const a = { it: 1, held: 1 }; a.it; const b: Held = a;",
  "taken from a later script": "declare const later: typeof import('./later.ts'); later.make().it;",
};
const COUNTER = "class Counter { #count = 0; held = 1; bump() { return this.#count++; } } new Counter().bump();";
const FILES = {
  ...Object.fromEntries(Object.values(SEEN).map((code, at) => [`${at}.ts`, code])),
  "api.ts": "export interface Held { held: number }",
  "later.ts": "export const make = () => ({ it: 1 });",
  "inside.ts": `${COUNTER} const a = { it: 1, title: 1 }; a.it; a.title; document.title;`,
  "letters.ts": "class A { #one = 1; t = 1; } new A().t; const a = { e: 1 }; a.e;",
  "outside.ts": `import type { Held } from './api.ts'; ${COUNTER} const held: Held = new Counter();`,
};

const folder = mkdtempSync(join(tmpdir(), "short-names-"));
for (const [name, code] of Object.entries(FILES)) writeFileSync(join(folder, name), `${code} export {};`);
writeFileSync(
  join(folder, "tsconfig.json"),
  JSON.stringify({ extends: join(process.cwd(), "tsconfig.json"), include: ["."] }),
);
const paths = Object.keys(FILES).map((name) => [join(folder, name)]);
const results = shortNames(paths, join(folder, "tsconfig.json"));
rmSync(folder, { recursive: true });
const resultOf = (name: string) => results[Object.keys(FILES).indexOf(name)];

for (const [at, how] of Object.keys(SEEN).entries()) {
  test(`a member keeps its name when it is ${how}`, () => assert.equal(resultOf(`${at}.ts`).renames.it, undefined));
}

test("other members are renamed, unless the browser's of that name is used too", () => {
  assert.deepEqual(Object.keys(resultOf("inside.ts").renames).sort(), ["bump", "it"]);
});

test("private members become plain only in a class that no game can hold", () => {
  assert.doesNotMatch([...resultOf("inside.ts").sources.values()].join(), /#/);
  assert.match([...resultOf("outside.ts").sources.values()].join(), /#count = 0/);
});

test("a private member takes no name that its class has, or that is renamed", () => {
  const { renames, sources } = resultOf("letters.ts");
  const name = /class A \{ (\w+)/.exec([...sources.values()].join())?.[1];
  assert.ok(name && !["t", renames.t, ...Object.keys(renames)].includes(name), name);
});
