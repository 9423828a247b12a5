import { readFileSync } from "node:fs";

export const readDoc = (name) => readFileSync(new URL(`../../../../docs/${name}`, import.meta.url), "utf8");

/** The code blocks in that language on a page of docs/. */
export const codeBlocks = (name, language) =>
  [...readDoc(name).matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
