// Works out from the types which members of a bundle can have short names. The rules are in docs/architecture.md.
import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { escapingTypes } from "./escapes.mjs";

/** What these declare is shared with games, between the bundles, or with pages and referees of another build. */
const CONTRACTS = /\/(api|state\/pawns)\.ts$/;
/** The language calls these without being asked. */
const IMPLICIT = ["constructor", "then", "toJSON", "toString", "valueOf"];
const MEMBERS = new Set([
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.PropertySignature,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.ShorthandPropertyAssignment,
  SyntaxKind.MethodDeclaration,
  SyntaxKind.MethodSignature,
  SyntaxKind.GetAccessor,
  SyntaxKind.SetAccessor,
]);
/** The commonest letters in the bundles come first, since gzip spends the fewest bits on them. */
const LETTERS = [..."etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ_$"];

const isOwn = ({ path }) => !CONTRACTS.test(path) && !path.endsWith(".d.ts");
const memberNames = (nodes) => nodes.filter(({ kind }) => MEMBERS.has(kind)).map(({ name }) => name.text);

function descendants(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void descendants(child, found));
  return found;
}

/** Each place that reads or writes a member by its name, with the symbol that the name means there. */
function uses(checker, nodes) {
  const accesses = nodes.filter(({ kind }) => kind === SyntaxKind.PropertyAccessExpression).map(({ name }) => name);
  const found = checker.getSymbolAtLocation(accesses).map((symbol, at) => [accesses[at].text, symbol]);
  for (const pattern of nodes.filter(({ kind }) => kind === SyntaxKind.ObjectBindingPattern)) {
    const type = checker.getTypeAtLocation(pattern).getNonNullableType();
    for (const { propertyName, name, dotDotDotToken } of pattern.elements) {
      const { text } = propertyName ?? name;
      if (text && !dotDotDotToken) found.push([text, type.getProperty(text)]);
    }
  }
  return found.filter(([name]) => !name.startsWith("#"));
}

/** The names that the code uses as keys while it holds them as text. */
function keysAsText(checker, nodes) {
  const keys = nodes.flatMap((node) => {
    if (node.kind === SyntaxKind.ElementAccessExpression) return node.argumentExpression;
    if (node.kind === SyntaxKind.ComputedPropertyName) return node.expression;
    return node.operatorToken?.kind === SyntaxKind.InKeyword ? node.left : [];
  });
  const types = checker.getTypeAtLocation(keys).map((type) => checker.getBaseConstraintOfType(type) ?? type);
  const quoted = nodes
    .map((node) => node.propertyName ?? node.name)
    .filter((name) => name?.kind === SyntaxKind.StringLiteral);
  return [
    ...quoted.map(({ text }) => text),
    ...types.flatMap((type) => (type.isUnionType() ? type.getTypes() : type)).map(({ value }) => value),
  ];
}

function commonestFirst(list) {
  const counts = new Map();
  for (const name of list) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
}

function* names(taken) {
  const pairs = LETTERS.flatMap((second) => LETTERS.slice(0, 12).map((first) => first + second));
  yield* [...LETTERS, ...pairs].filter((name) => !taken.has(name));
}

/** A short name is padded to the length of the long one, so that source maps fit the file as it was written. */
function withPlainPrivates(text, node, taken) {
  const all = descendants(node).filter(({ kind }) => kind === SyntaxKind.PrivateIdentifier);
  const free = names(taken);
  const short = new Map(
    commonestFirst(all.map((use) => use.text)).map((name) => [name, free.next().value.padEnd(name.length)]),
  );
  return all.reduce(
    (edited, use) => edited.slice(0, use.getStart()) + short.get(use.text) + edited.slice(use.end),
    text,
  );
}

function renamesOf(program, nodes, escaping) {
  const { checker } = program.getProject();
  const used = uses(checker, nodes);
  const contracts = program.getSourceFileNames().filter((path) => CONTRACTS.test(path));
  const isMember = (node) => isOwn(node) && (MEMBERS.has(node.kind) || node.kind === SyntaxKind.Parameter);
  const isInternal = (symbol) => symbol?.declarations.length > 0 && symbol.declarations.every(isMember);
  const kept = new Set([
    ...IMPLICIT,
    ...keysAsText(checker, nodes),
    ...memberNames(contracts.flatMap((path) => descendants(program.getSourceFile(path)))),
    ...used.filter(([, symbol]) => !isInternal(symbol)).map(([name]) => name),
    ...escaping
      .flatMap((type) => type.getProperties())
      .filter(({ declarations }) => !declarations.length || declarations.some(isOwn))
      .map(({ name }) => name),
  ]);
  const all = used.map(([name]) => name);
  const free = names(new Set([...kept, ...all, ...memberNames(nodes)]));
  const internal = commonestFirst(all.filter((name) => !kept.has(name)));
  // The commonest get one letter. The rest go as they are declared, so that members of one class look alike.
  const declared = memberNames(nodes).filter((name) => internal.includes(name));
  const order = new Set([...internal.slice(0, 48), ...declared, ...internal]);
  return Object.fromEntries([...order].map((name) => [name, free.next().value]));
}

function analyse(program, paths) {
  const { checker } = program.getProject();
  const files = paths.map((path) => program.getSourceFile(resolve(path)));
  const nodes = files.flatMap((file) => descendants(file));
  const escaping = escapingTypes(checker, nodes, isOwn);
  const renames = renamesOf(program, nodes, escaping);

  const classes = nodes.filter(({ kind }) => kind === SyntaxKind.ClassDeclaration);
  const types = new Map(classes.map((node) => [node, checker.getTypeAtLocation(node)]));
  const stayPrivate = new Set(escaping.map((type) => type.getSymbol()));
  // In a family of classes, plain names could collide where private ones cannot.
  for (const type of types.values()) {
    for (const base of type.getBaseTypes()) stayPrivate.add(type.getSymbol()).add(base.getSymbol());
  }
  const sources = new Map(files.map(({ fileName, text }) => [resolve(fileName), text]));
  for (const [node, type] of types) {
    if (stayPrivate.has(type.getSymbol())) continue;
    const path = resolve(node.getSourceFile().fileName);
    const members = type.getProperties().flatMap(({ name }) => [name, renames[name]]);
    // A name that is itself renamed afterwards could end up as another's.
    const taken = new Set([...members, ...Object.keys(renames)]);
    sources.set(path, withPlainPrivates(sources.get(path), node, taken));
  }
  return { renames, sources };
}

/**
 * For each bundle, given as the paths of its TypeScript files: `renames` from long names to short ones, and the
 * `sources` by path, in which the classes that stay inside the bundle have plain members for private ones.
 */
export function shortNames(bundles, tsconfig = "tsconfig.json") {
  const api = new API({ cwd: process.cwd() });
  try {
    const { fileNames, options } = api.parseConfigFile(resolve(tsconfig));
    const program = api.createProgram(fileNames, options);
    return bundles.map((paths) => analyse(program, paths));
  } finally {
    api.close();
  }
}
