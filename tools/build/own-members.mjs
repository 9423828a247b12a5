// Finds the members of a class that are only ever reached through that class, so that each can be named by itself.
import { SyntaxKind } from "typescript/ast";

const isPrivate = ({ kind }) => kind === SyntaxKind.PrivateIdentifier;
const casesOf = (type) => (type.isUnionType() ? type.getTypes() : [type]);

export function descendants(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void descendants(child, found));
  return found;
}

/** The names that a class declares. A parameter counts only if it has no use as a variable. */
function declaredNames({ members }) {
  const parts = [...members].flatMap((member) => {
    if (member.kind !== SyntaxKind.Constructor) return member;
    const texts = descendants(member).map(({ text }) => text);
    const isOnce = (text) => texts.indexOf(text) === texts.lastIndexOf(text);
    return [...member.parameters].filter(({ modifiers, name }) => modifiers?.length && isOnce(name.text));
  });
  const isStatic = ({ modifiers }) => modifiers?.some(({ kind }) => kind === SyntaxKind.StaticKeyword);
  return parts.filter((part) => !isStatic(part) && part.name?.kind === SyntaxKind.Identifier).map(({ name }) => name);
}

/** The values whose members are read with no name, or with no type to tell whose they are. */
function takenApart(node) {
  if (node.kind === SyntaxKind.SpreadAssignment) return node.expression;
  if (node.kind === SyntaxKind.ObjectBindingPattern && node.elements.some((part) => part.dotDotDotToken)) return node;
  return node.left?.kind === SyntaxKind.ObjectLiteralExpression ? node.right : [];
}

/**
 * Gives each class that does not escape as `{type, family, members}`, where a member is the nodes that name it.
 * A private member is always its own. A public one is unless some use of its name could mean it through another type.
 */
export function ownMembers(checker, nodes, { uses, escaping, namedInText }) {
  const classes = nodes.filter(({ kind }) => kind === SyntaxKind.ClassDeclaration);
  const types = checker.getTypeAtLocation(classes);
  const escapes = new Set(escaping.map((type) => type.getSymbol()));
  const copied = checker.getTypeAtLocation(nodes.flatMap(takenApart)).flatMap(casesOf);
  const lineOf = (type) => [type, ...type.getBaseTypes().flatMap(lineOf)];
  const rootOf = (type) => lineOf(type).at(-1).getSymbol();

  function publicMembers(node, type) {
    const isThis = (holder) => holder.getSymbol() === type.getSymbol();
    const mayHold = (holder) => isThis(holder) || checker.isTypeAssignableTo(type, holder);
    if (copied.some(isThis)) return [];
    const declared = declaredNames(node).filter(({ text }) => !namedInText.has(text));
    return [...new Set(declared.map(({ text }) => text))].flatMap((name) => {
      const alike = uses.filter((use) => use.node.text === name);
      const own = alike.filter(({ holder }) => isThis(holder));
      const isShared = alike.some(
        (use) =>
          !own.includes(use) &&
          (use.symbol?.declarations.some((handle) => isWithin(handle.resolve(), node)) ||
            casesOf(checker.getBaseConstraintOfType(use.holder) ?? use.holder).some(mayHold)),
      );
      return isShared ? [] : [[...declared.filter(({ text }) => text === name), ...own.map((use) => use.node)]];
    });
  }

  return classes.flatMap((node, at) => {
    const type = types[at];
    const family = types.filter((other) => rootOf(other) === rootOf(type));
    const isForeign = !family.some((other) => other.getSymbol() === rootOf(type));
    if (isForeign || family.some((other) => escapes.has(other.getSymbol()))) return [];
    const privates = descendants(node).filter(isPrivate);
    const members = [...new Set(privates.map(({ text }) => text))].map((name) =>
      privates.filter(({ text }) => text === name),
    );
    return { family, members: [...members, ...(family.length > 1 ? [] : publicMembers(node, type))] };
  });
}

const isWithin = (inner, outer) => inner.parent === outer || inner.parent?.parent === outer;
