// Finds the objects whose keys are seen by more than a bundle's own typed code: by a game, the browser, the hub, storage.
import { SyntaxKind } from "typescript/ast";
import { TypeFlags } from "typescript/sync";

const UNTYPED = TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive;
const STRUCTURED = TypeFlags.Object | TypeFlags.Union | TypeFlags.Intersection | TypeFlags.TypeParameter;
/** These read keys, though their signatures keep the argument's type. */
const REFLECTS = /^(Object\.(?!freeze)|Reflect\.|structuredClone)/;

/** `Object.values(x).some(…)` tells nothing of the keys. */
const onlyTestsValues = (call) => call.parent.name?.text === "some" && call.expression.getText() === "Object.values";

/** The expressions that a node hands to a place with a type of its own. */
function handedOver(node) {
  switch (node.kind) {
    case SyntaxKind.CallExpression:
    case SyntaxKind.NewExpression:
      return onlyTestsValues(node) ? [] : [...(node.arguments ?? [])];
    case SyntaxKind.ReturnStatement:
    case SyntaxKind.YieldExpression:
      return [node.expression];
    case SyntaxKind.ArrowFunction:
      return node.body.kind === SyntaxKind.Block ? [] : [node.body];
    case SyntaxKind.BinaryExpression: {
      const { kind } = node.operatorToken;
      return kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment ? [node.right] : [];
    }
    default:
      // A pattern only takes the value apart.
      return node.name?.elements && !node.type && node.kind === SyntaxKind.VariableDeclaration
        ? []
        : [node.initializer];
  }
}

/**
 * A type escapes when one of its values becomes, or is made from, `any`, `unknown`, `object`, a dictionary such as
 * `Json`, or a type that `isOwn` does not claim. All that it holds escapes with it, and so does all that becomes it.
 */
export function escapingTypes(checker, nodes, isOwn) {
  const roots = new Set();
  const madeFrom = new Map();

  const matters = (type) => !!type && !!(type.flags & (UNTYPED | STRUCTURED));
  // `Record`, `Partial` and their like are declared in the library, but have the members of their arguments.
  const isForeign = (type) => !type.isMappedType() && !!type.getSymbol()?.declarations.some((node) => !isOwn(node));
  const isOpen = (type) => type.flags & UNTYPED || type.getStringIndexType();
  const typesOf = (symbols) => (symbols.length ? checker.getTypeOfSymbol(symbols) : []);
  const results = (type) => type.getCallSignatures().map((signature) => signature.getReturnType());
  const parameters = (type) => typesOf(type.getCallSignatures()[0]?.getParameters() ?? []);

  /** What a list, a map, a promise or the like holds. */
  function items(type) {
    const isContainer = type.isTypeReference() && (type.isTupleType() || isForeign(type));
    return isContainer ? checker.getTypeArguments(type) : [];
  }

  function cases(type) {
    if (type.isTypeParameter()) return cases(checker.getBaseConstraintOfType(type) ?? checker.getUnknownType());
    return (type.isUnionType() ? type.getTypes().flatMap(cases) : [type]).filter(matters);
  }

  function convert(from, to) {
    if (from === to || !matters(from) || !matters(to)) return;
    const targets = cases(to);
    for (const source of cases(from).filter((type) => !targets.includes(type))) {
      const fitting = targets.length > 1 ? targets.filter((type) => checker.isTypeAssignableTo(source, type)) : [];
      for (const target of fitting.length ? fitting : targets) convertCase(source, target);
    }
  }

  function convertCase(from, to) {
    if (madeFrom.get(to)?.has(from)) return;
    madeFrom.set(to, (madeFrom.get(to) ?? new Set()).add(from));
    if (isOpen(from) || isOpen(to)) return void roots.add(from).add(to);
    const [given, taken] = [items(from), items(to)];
    if (given.length && taken.length) return given.forEach((item, at) => void convert(item, taken[at] ?? taken[0]));
    if (results(to).length) {
      for (const result of results(from)) convert(result, results(to)[0]);
      const passed = parameters(to);
      return parameters(from).forEach((parameter, at) => void convert(passed[at], parameter));
    }
    if (isForeign(from) || isForeign(to) || !to.getProperties().length) return void roots.add(from).add(to);
    if (to.getProperties().some(({ declarations }) => !declarations.every(isOwn))) roots.add(to);
    const wanted = new Map(to.getProperties().map((property) => [property.name, property]));
    for (const property of from.getProperties().filter(({ name }) => wanted.has(name))) {
      convert(...typesOf([property, wanted.get(property.name)]));
    }
  }

  const typeAt = (node) => checker.getTypeAtLocation(node);
  for (const node of nodes) {
    if (node.kind === SyntaxKind.AsExpression && node.type.getText() !== "const") {
      convert(typeAt(node.expression), typeAt(node));
      convert(typeAt(node), typeAt(node.expression));
    } else if (node.kind === SyntaxKind.ForInStatement || node.kind === SyntaxKind.ThrowStatement) {
      roots.add(typeAt(node.expression));
    } else if (node.kind === SyntaxKind.ImportType) {
      // `typeof import(…)` describes a script that is loaded later.
      roots.add(typeAt(node));
    } else if (node.kind === SyntaxKind.TypePredicate && node.type) {
      roots.add(typeAt(node.type));
    } else if (node.kind === SyntaxKind.CallExpression || node.kind === SyntaxKind.NewExpression) {
      const signature = checker.getResolvedSignature(node);
      // Inside a generic function nothing tells which types it was given.
      const isBlind = signature.declaration && isOwn(signature.declaration);
      if (signature.target && !onlyTestsValues(node) && (isBlind || REFLECTS.test(node.expression.getText()))) {
        for (const type of checker.getTypeArgumentsForResolvedSignature(signature)) roots.add(type);
      }
    }
  }
  const handed = nodes.flatMap(handedOver).filter(Boolean);
  for (const [at, type] of typeAt(handed).entries()) {
    if (matters(type)) convert(type, checker.getContextualType(handed[at]));
  }

  const escaping = new Set();
  function spread(outer) {
    for (const type of cases(outer).filter((type) => !escaping.has(type))) {
      escaping.add(type);
      if (type.flags & UNTYPED) continue;
      const own = type.getProperties().filter(({ declarations }) => declarations.every(isOwn));
      const members = typesOf(own.filter(({ name }) => !name.includes("#")));
      const held = [...members, ...items(type), ...results(type), ...parameters(type), type.getStringIndexType()];
      for (const next of [...held, ...(madeFrom.get(type) ?? [])]) if (next) spread(next);
    }
  }
  for (const type of roots) spread(type);
  return [...escaping].filter((type) => !(type.flags & UNTYPED));
}
