// The build's choice of names must leave a script's meaning as it is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { minifySync } from "rolldown/utils";
import { chooseNames } from "../../../../tools/build/choose-names.mjs";

/** Two scripts that differ only in their variables' names come out the same. */
const canonical = (code: string) => minifySync("a.js", code, { compress: false }).code;

const SCOPES = {
  "an outer variable that an inner scope uses": "let a=1;return(b=>(c=>a+2*b+4*c)(3))(2)",
  "a var in a block": "{let a=1;{var b=a+1}}return b",
  "a parameter that the body does not use": "return((a,b)=>{let c=2;return c})(1)",
  "a default that uses what the body hides": "let a=1;return((b=a)=>{let a=2;return a+4*b})()",
  "a caught error": "let a=1;try{throw 2}catch(b){let c=3;return a+c}",
  "a loop over an outer variable": "let a=[1,2],b=0;for(let c of a)b+=c;return b",
  "a switch": "let a=1;switch(a){case 1:let b=2;return b}",
  "a function that is declared later": "return a(2);function a(b){return b&&b+a(b-1)}",
  "a function or class with a name of its own": "return[function a(b){return typeof a}(),new class c{d=typeof c}().d]",
  "a shorthand": "let a=1,{b,c=3,...d}={b:2,e:4};return{a,b,c,d}",
  "a label, a key and a global": "let a=1;b:for(;;)break b;return{a:a,[a]:e}.a+e+t",
};

for (const [what, body] of Object.entries(SCOPES)) {
  test(`new names are right for ${what}`, () => {
    // Each copy gets other names.
    const code = `JSON.stringify([${Array(30).fill(`(()=>{${body}})()`)}])`;
    const globals = { e: 10, t: 20 };
    assert.equal(runInNewContext(chooseNames(code, []).code, globals), runInNewContext(code, globals));
  });
}

test("real code keeps its meaning and gets smaller, the same way each time", () => {
  const { outputFiles } = buildSync({ entryPoints: ["src/main/ts/gallery/index.ts"], bundle: true, write: false });
  const code = canonical(outputFiles[0]?.text ?? "");
  const renamed = chooseNames(code, []).code;
  assert.equal(canonical(renamed), canonical(code));
  assert.ok(gzipSync(renamed).length < gzipSync(code).length);
  assert.equal(chooseNames(code, []).code, renamed);
});

test("members that are to be kept apart get different names, however many they are", () => {
  const standIns = Array.from({ length: 100 }, (_, at) => String.fromCharCode(0x4e00 + at));
  const { code } = chooseNames(`Object.keys({e:1,t:1,${standIns.map((name) => `${name}:1`)}})`, [
    ["e", "t", ...standIns],
  ]);
  assert.match(code, /^[ -~]+$/);
  assert.equal(runInNewContext(code).length, 102);
});

test("a stand-in that is written as text stops the build", () => {
  assert.throws(() => chooseNames('"一"in{一:1}', [["一"]]), /stand-in is left/);
});
