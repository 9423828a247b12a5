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
/** In each, `size` of the class `A` is reached in a way that does not name the class. */
const SHARED = {
  "through an interface": "const b: { size: number } = new A(); b.size;",
  "through an optional member": "const b: { size?: number } = new A(); b.size;",
  "through a union": "const b = Math.random() ? new A() : { size: 2, other: 1 }; b.size;",
  "through a mapped type": "const b: Pick<A, 'size'> = new A(); b.size;",
  "through a type parameter": "const read = <T extends { size: number }>(b: T) => b.size; read(new A());",
  "through a subclass": "class B extends A {} new B().size;",
  "through a copy": "const b: { size: number; more: 1 } = { ...new A(), more: 1 }; b.size;",
  "through the rest of a pattern": "const { ...b } = new A(); const c: { size: number } = b; c.size;",
  "by an assignment to a pattern": "let size = 0; ({ size } = new A());",
  "by a key": "new A()['size'];",
};
const SIZED = "class A { size = 1; } new A().size; new Set().size;";
const COUNTER = "class Counter { #count = 0; held = 1; bump() { return this.#count++; } } new Counter().bump();";
const FILES = {
  ...Object.fromEntries(Object.values(SEEN).map((code, at) => [`${at}.ts`, code])),
  ...Object.fromEntries(Object.values(SHARED).map((code, at) => [`shared-${at}.ts`, `${SIZED} ${code}`])),
  "own.ts": `${SIZED} const { size } = new A();`,
  "api.ts": "export interface Held { held: number }",
  "later.ts": "export const make = () => ({ it: 1 });",
  "inside.ts": `${COUNTER} const a = { it: 1, title: 1 }; a.it; a.title; document.title;`,
  "letters.ts": "class A { #one = 1; t = 1; } new A()['t']; const a: { e?: 1 } = {}; a.e; JSON.stringify(a);",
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
const sourceOf = (name: string) => [...resultOf(name).sources.values()].join();

for (const [at, how] of Object.keys(SEEN).entries()) {
  test(`a member keeps its name when it is ${how}`, () => assert.equal(resultOf(`${at}.ts`).renames.it, undefined));
}

for (const [at, how] of Object.keys(SHARED).entries()) {
  test(`a class's member is not renamed by itself when it is read ${how}`, () =>
    assert.ok(sourceOf(`shared-${at}.ts`).startsWith(SIZED)));
}

test("other members are renamed, unless the browser's of that name is used too", () => {
  assert.deepEqual(Object.keys(resultOf("inside.ts").renames), ["it"]);
});

test("a class's own member is renamed even if the browser has one of that name", () => {
  const expected = "class A { 一 = 1; } new A().一; new Set().size; const { 一: size } = new A(); export {};";
  assert.equal(sourceOf("own.ts"), expected);
});

test("members are renamed only in a class that no game can hold", () => {
  assert.doesNotMatch(sourceOf("inside.ts"), /#|bump/);
  assert.ok(sourceOf("outside.ts").includes(COUNTER));
});

test("a member is kept apart from the others of its class, and from optional ones", () => {
  const standIn = /class A \{ (\S+)/.exec(sourceOf("letters.ts"))?.[1];
  const group = resultOf("letters.ts").apart.find((names: string[]) => names.includes(standIn ?? ""));
  assert.ok(group.includes("t") && group.includes("e"), group);
});
