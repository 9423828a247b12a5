// Finds the variables of a script: where each is written, and which others it cannot share a name with.

const FUNCTION = /Function(Declaration|Expression)$/;
const OPENS_SCOPE = /^(Program|BlockStatement|StaticBlock|CatchClause|ClassExpression|For(In|Of)?Statement)$/;

export const childrenOf = (node) =>
  Object.values(node)
    .flat()
    .filter((child) => child?.type);

/** The identifiers that a pattern declares. */
function declaredBy(node) {
  if (!node || node.type === "Identifier") return node ?? [];
  return (node.properties ?? node.elements ?? [node.value ?? node.left ?? node.argument]).flatMap(declaredBy);
}

/** The children that are not a member's name or a label. */
function partsOf(node) {
  const name = node.computed ? undefined : (node.key ?? node.property ?? node.label);
  return childrenOf(node).filter((child) => child !== name && child !== node.meta);
}

/** Gives each variable as `{name, nodes, rivals}`, and the names of the globals that the script uses. */
export function variablesOf(program) {
  const variables = [];
  const uses = [];
  const scopeIn = (outer, holdsVars) => ({ outer, holdsVars, declared: new Map() });

  function declare(scope, patterns) {
    for (const { name } of patterns.flatMap(declaredBy)) {
      if (scope.declared.has(name)) continue;
      variables.push({ name, nodes: [], rivals: new Set() });
      scope.declared.set(name, variables.at(-1));
    }
  }

  function visit(node, outer, parent) {
    if (node.type === "Identifier") return void uses.push([node, outer]);
    if (/^(Function|Class)Declaration$/.test(node.type)) declare(outer, [node.id]);
    if (node.type === "VariableDeclaration") {
      let scope = outer;
      while (node.kind === "var" && !scope.holdsVars) scope = scope.outer;
      declare(
        scope,
        node.declarations.map(({ id }) => id),
      );
    }
    const opens = FUNCTION.test(node.type) || OPENS_SCOPE.test(node.type) || node.cases;
    const holdsVars = !parent || parent.params || node.type === "StaticBlock";
    const scope = opens ? scopeIn(outer, holdsVars) : outer;
    if (opens)
      declare(scope, [node.type.endsWith("Expression") && node.id, node.param, ...(node.params ?? [])].filter(Boolean));
    for (const part of partsOf(node)) {
      const isOutside = part === node.discriminant || (part === node.id && node.type.endsWith("Declaration"));
      visit(part, isOutside ? outer : scope, node);
    }
    // A body cannot declare a parameter's name again, even if it does not use that parameter.
    if (opens && (parent?.params || parent?.param) && node === parent.body) {
      for (const parameter of outer.declared.values()) keepApart(parameter, scope);
    }
  }

  function keepApart(variable, scope) {
    for (const other of scope.declared.values()) {
      if (other === variable) continue;
      variable.rivals.add(other);
      other.rivals.add(variable);
    }
  }

  visit(program);
  const globals = new Set();
  for (const [node, innermost] of uses) {
    const scopes = [innermost];
    while (scopes[0] && !scopes[0].declared.has(node.name)) scopes.unshift(scopes[0].outer);
    const variable = scopes[0]?.declared.get(node.name);
    if (!variable) globals.add(node.name);
    else {
      variable.nodes.push(node);
      for (const scope of scopes) keepApart(variable, scope);
    }
  }
  return { variables, globals };
}
