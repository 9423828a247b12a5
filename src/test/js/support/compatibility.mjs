// Which features of the platform code uses, as paths in MDN's compatibility data, and which browsers lack them.
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { OLDEST_BROWSERS } from "../../../../tools/build/browsers.mjs";
import { descendants } from "../../../../tools/build/own-members.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const entryOf = (feature) => feature.split(".").reduce((branch, key) => branch?.[key], data)?.__compat;
const firstKnown = (features) => features.find(entryOf) ?? [];
const isAtMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** Those of the oldest browsers that do not have a feature under its plain name. */
export function lacking(feature) {
  const { support } = entryOf(feature);
  const has = (oldest) => (way) =>
    way.version_added &&
    isAtMost(way.version_added, oldest) &&
    !(way.version_removed && isAtMost(way.version_removed, oldest)) &&
    !(way.flags || way.prefix || way.alternative_name);
  return Object.keys(OLDEST_BROWSERS).filter((name) => ![support[name]].flat().some(has(OLDEST_BROWSERS[name])));
}

/** The data has a member under the class that has it, where the types may declare it in a mixin. */
function memberFeature(type, name) {
  const owners = (type) => [
    type.getSymbol()?.name,
    ...((type.isTypeReference() ? type.getTarget() : type).getBaseTypes() ?? []).flatMap(owners),
  ];
  const plain = (owner) => owner.replace(/^Readonly|Constructor$/, "").replace(/^\w+\d+Array$/, "TypedArray");
  const paths = (owner) => [
    `javascript.builtins.${owner}.${name}`,
    `api.${owner}.${name}`,
    `api.${owner}.${name}_static`,
  ];
  return firstKnown(owners(type).filter(Boolean).map(plain).flatMap(paths));
}

const globalFeature = (name) => firstKnown([`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`]);

function featuresOfFile(checker, file) {
  const nodes = descendants(file).filter(({ kind }) => kind === SyntaxKind.Identifier);
  const symbols = checker.getSymbolAtLocation(nodes);
  const isPlatforms = (symbol) => symbol?.declarations?.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
  return nodes.flatMap((node, at) => {
    const { parent, text } = node;
    if (!isPlatforms(symbols[at]) || parent.kind === SyntaxKind.TypeReference) return [];
    if (parent.kind !== SyntaxKind.PropertyAccessExpression || parent.name !== node) return globalFeature(text);
    const holder = checker.getTypeAtLocation(parent.expression).getNonNullableType();
    if (holder.getSymbol()?.name === "globalThis") return globalFeature(text);
    const cases = holder.isUnionType() || holder.isIntersectionType() ? holder.getTypes() : [holder];
    // A class's static members are those of a type without a name.
    const statics = firstKnown([`api.${parent.expression.text}.${text}_static`]);
    return [statics, ...cases.map((type) => memberFeature(checker.getApparentType(type), text))].flat();
  });
}

/** `[file, feature]` for each global and member of the platform that the files of a tsconfig use, going by their types. */
export function scriptFeatures(tsconfig) {
  const api = new API({ cwd: process.cwd() });
  try {
    const { fileNames, options } = api.parseConfigFile(resolve(tsconfig));
    const program = api.createProgram(fileNames, options);
    const { checker } = program.getProject();
    return fileNames
      .filter((name) => !name.endsWith(".d.ts"))
      .flatMap((name) =>
        featuresOfFile(checker, program.getSourceFile(name)).map((used) => [relative(".", name), used]),
      );
  } finally {
    api.close();
  }
}

/** The properties, keywords, selectors, rules, functions and units in a piece of CSS. */
export function styleFeatures(text) {
  // Safari still wants the prefix.
  const css = text.replace(/-webkit-user-select: ?(\w+);\s*user-select: ?\1/g, "");
  const each = (pattern, features) => [...css.matchAll(pattern)].flatMap((match) => features(...match.slice(1)));
  const declaration = (name, value) => {
    return [name, ...value.split(/[^\w-]+/).map((word) => `${name}.${word}`)].map((path) => `css.properties.${path}`);
  };
  return [
    ...each(/(?:^|[{;"])\s*([a-z][a-z-]*):\s*([^;{}"]+)(?=[;}"]|$)/g, declaration),
    ...each(/:([a-z-]+)(?=[^;{}]*\{)/g, (name) => `css.selectors.${name}`),
    ...each(/@([a-z-]+)/g, (name) => `css.at-rules.${name}`),
    ...each(/([a-z-]+)\(/g, (name) => ["", "color.", "gradient."].map((kind) => `css.types.${kind}${name}`)),
    ...each(/\d([a-z]+)\b/g, (unit) => `css.types.length.${unit}`),
    ...each(/\d[dsl]v(?:h|w|min|max)\b/g, () => "css.types.length.viewport_percentage_units_dynamic"),
    ...each(/\dcq(?:h|w|i|b|min|max)\b/g, () => "css.types.length.container_query_length_units"),
    ...each(/@media[^{]*[<>]/g, () => "css.at-rules.media.range_syntax"),
    ...each(/[{;}]\s*&/g, () => "css.selectors.nesting"),
  ].filter(entryOf);
}
