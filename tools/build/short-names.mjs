// Works out from the types which members of a bundle can have short names. The rules are in docs/architecture.md.
import { resolve } from "node:path";
import MagicString from "magic-string";
import { SyntaxKind } from "typescript/ast";
import { API, SymbolFlags } from "typescript/sync";
import { escapingTypes } from "./escapes.mjs";
import { descendants, ownMembers } from "./own-members.mjs";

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
/** Until the last passes choose its name, a member goes by one of the Chinese characters, which no code has. */
const FIRST_STAND_IN = 0x4e00;

const isOwn = ({ path }) => !CONTRACTS.test(path) && !path.endsWith(".d.ts");
const memberNames = (nodes) => nodes.filter(({ kind }) => MEMBERS.has(kind)).map(({ name }) => name.text);

/** Each place that reads or writes a member by its name, with the symbol that it means and the type that holds it. */
function usesIn(checker, nodes) {
  const accesses = nodes.filter(
    ({ kind, name }) => kind === SyntaxKind.PropertyAccessExpression && name.kind === SyntaxKind.Identifier,
  );
  const symbols = checker.getSymbolAtLocation(accesses.map(({ name }) => name));
  const holders = checker.getTypeAtLocation(accesses.map(({ expression }) => expression));
  const present = new Map([...new Set(holders)].map((type) => [type, type.getNonNullableType()]));
  const found = accesses.map(({ name }, at) => ({ node: name, symbol: symbols[at], holder: present.get(holders[at]) }));
  for (const pattern of nodes.filter(({ kind }) => kind === SyntaxKind.ObjectBindingPattern)) {
    const holder = checker.getTypeAtLocation(pattern).getNonNullableType();
    for (const { propertyName, name, dotDotDotToken } of pattern.elements) {
      const node = propertyName ?? name;
      if (node.text && !dotDotDotToken) found.push({ node, symbol: holder.getProperty(node.text), holder });
    }
  }
  return found;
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

/** The names that may be seen from outside. */
function keptNames(program, { uses, escaping, namedInText }) {
  const contracts = program.getSourceFileNames().filter((path) => CONTRACTS.test(path));
  const isMember = (node) => isOwn(node) && (MEMBERS.has(node.kind) || node.kind === SyntaxKind.Parameter);
  const isInternal = (symbol) => symbol?.declarations.length > 0 && symbol.declarations.every(isMember);
  return new Set([
    ...namedInText,
    ...memberNames(contracts.flatMap((path) => descendants(program.getSourceFile(path)))),
    ...uses.filter(({ symbol }) => !isInternal(symbol)).map(({ node }) => node.text),
    ...escaping
      .flatMap((type) => type.getProperties())
      .filter(({ declarations }) => !declarations.length || declarations.some(isOwn))
      .map(({ name }) => name),
  ]);
}

function rename(sources, node, name) {
  const { kind, propertyName } = node.parent;
  const isShorthand = kind === SyntaxKind.BindingElement && !propertyName;
  const source = sources.get(resolve(node.getSourceFile().fileName));
  source.update(node.getStart(), node.end, isShorthand ? `${name}: ${node.text}` : name);
}

function analyse(program, paths) {
  const { checker } = program.getProject();
  const files = paths.map((path) => program.getSourceFile(resolve(path)));
  const sources = new Map(files.map(({ fileName, text }) => [resolve(fileName), new MagicString(text)]));
  const nodes = files.flatMap((file) => descendants(file));
  const uses = usesIn(checker, nodes);
  const escaping = escapingTypes(checker, nodes, isOwn);
  const namedInText = new Set([...IMPLICIT, ...keysAsText(checker, nodes)]);
  const classes = ownMembers(checker, nodes, { uses, escaping, namedInText });
  const owned = new Set(classes.flatMap(({ members }) => members.flat()));
  const others = uses.filter(({ node }) => !owned.has(node));

  let count = 0;
  const standIn = () => String.fromCharCode(FIRST_STAND_IN + count++);
  const kept = keptNames(program, { uses: others, escaping, namedInText });
  const internal = [...new Set(others.map(({ node }) => node.text))].filter((name) => !kept.has(name));
  const renames = Object.fromEntries(internal.map((name) => [name, standIn()]));
  const renamed = (names) => names.filter(Boolean).map((name) => (Object.hasOwn(renames, name) ? renames[name] : name));

  // Any object may be asked for an optional member.
  const optional = others.filter(({ symbol }) => symbol?.flags & SymbolFlags.Optional).map(({ node }) => node.text);
  const families = new Map();
  for (const { family, members } of classes) {
    const names = family.flatMap((type) => type.getProperties()).map(({ name }) => name);
    if (!families.has(family[0])) families.set(family[0], renamed([...names, ...optional]));
    for (const member of members) {
      const name = standIn();
      families.get(family[0]).push(name);
      for (const node of member) rename(sources, node, name);
    }
  }
  const everywhere = renamed([...kept, ...internal, ...memberNames(nodes)]);
  return { renames, sources, apart: [everywhere, ...families.values()] };
}

/**
 * For each bundle, given as the paths of its TypeScript files: the `sources` by path, in which classes have stand-ins
 * for their own members; `renames` from other internal names to stand-ins; and the groups of names to keep `apart`.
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
