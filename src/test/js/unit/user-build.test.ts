import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

test("only bin/test builds with the checkers, which a new JDK can break", () => {
  const pom = read("pom.xml");
  const checked = /<id>checked<\/id>.*?<\/profile>/s.exec(pom)?.[0] ?? "";
  const forEveryone = pom.replace(checked, "") + read(".mvn/jvm.config") + read("bin/run") + read("Dockerfile");
  for (const part of ["ErrorProne", "NullAway", "failOnWarning", "<goal>check</goal>", "--add-exports"]) {
    assert.ok(checked.includes(part) && !forEveryone.includes(part), part);
  }
  assert.doesNotMatch(checked, /<activation>/);
  assert.doesNotMatch(forEveryone, /-Pchecked/);
  assert.match(read("bin/test"), /^mvn .*-Pchecked .*clean package$/m);
});
