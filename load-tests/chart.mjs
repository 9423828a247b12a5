// Draws docs/performance.svg from the result of side-by-side.mjs.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readOptions, resultFile } from "./parts/command.mjs";

const NAMES = ["Roomhub", "Colyseus", "Bare Vert.x"];
const MEASURES = [
  ["Server CPU for a player-second", "µs", (name) => runs[name]?.cpuMicros],
  ["Payload of a frame", "bytes", (name) => name !== "Bare Vert.x" && runs[name].bytesPerFrame],
  ["Write to frame at half of capacity, p99", "ms", (name) => runs[`${name} at half`]?.delay.p99],
];
const [WIDTH, MARGIN, BARS_AT, LONGEST_BAR, ROW] = [560, 20, 116, 340, 26];
/** It brings its own background, since the page around it may not follow the system's scheme. */
const STYLE = `
  svg { --back: #fff; --text: #1f2328; --ours: #0b62d6; --other: #818b98; font: 15px system-ui, sans-serif }
  @media (prefers-color-scheme: dark) { svg { --back: #0d1117; --text: #e6edf3; --ours: #58a6ff; --other: #6e7781 } }
  text { fill: var(--text) }
  rect { fill: var(--other) }
  .back { fill: var(--back) }
  .Roomhub { fill: var(--ours) }
  .title { font-weight: 600 }
  .note { font-size: 13px }`;

const options = readOptions({
  from: resultFile("side-by-side"),
  out: fileURLToPath(new URL("../docs/performance.svg", import.meta.url)),
});
const result = JSON.parse(readFileSync(options.from, "utf8"));
const { runs } = result;

const shapes = [];
const sentences = [];
let y = MARGIN;
const text = (x, words, style = "") => shapes.push(`<text x="${x}" y="${y + 16}" class="${style}">${words}</text>`);

for (const [title, unit, read] of MEASURES) {
  const bars = NAMES.filter(read).map((name) => ({ name, value: Math.round(read(name)) }));
  const most = Math.max(...bars.map(({ value }) => value));
  sentences.push(`${title}: ${bars.map(({ name, value }) => `${name} ${value} ${unit}`).join(", ")}.`);
  text(MARGIN, title, "title");
  y += ROW;
  for (const { name, value } of bars) {
    const length = Math.round((LONGEST_BAR * value) / most);
    text(MARGIN, name);
    shapes.push(`<rect x="${BARS_AT}" y="${y + 2}" width="${length}" height="18" rx="2" class="${name}"/>`);
    text(BARS_AT + length + 8, `${value} ${unit}`);
    y += ROW;
  }
  y += ROW / 2;
}
const { cores, arch } = result.hardware;
const caveat = result.flaws.length ? " INVALID RUN." : "";
text(MARGIN, `${result.options.rooms} standard rooms, ${cores} ${arch} cores. Shorter is better.${caveat}`, "note");
const height = y + 2 * MARGIN;

writeFileSync(
  options.out,
  `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
<title>${sentences.join(" ")}</title>
<style>${STYLE}
</style>
<rect width="${WIDTH}" height="${height}" rx="8" class="back"/>
${shapes.join("\n")}
</svg>
`,
);
console.log(`Written to ${options.out}`);
