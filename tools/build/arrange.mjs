// Orders the definitions of a minified bundle for gzip, which looks back only 32 KB and pays for each distance.
import { promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import MagicString from "magic-string";
import { parseSync, Visitor } from "rolldown/utils";

/** Texts are compared by their runs of this many characters. */
const RUN = 6;
const WINDOW = 30_000;
/** Each definition is tried beside this many others. Half as many take half as long and cost about 100 bytes. */
const NEIGHBOURS = 8;

const deflate = promisify(deflateRaw);
const result = (edited) => ({ code: edited.toString(), map: edited.generateDecodedMap({ hires: "boundary" }) });

/** The body of the function that the bundle is. */
function bodyOf(code) {
  const { program } = parseSync("bundle.js", code, { preserveParens: false });
  const { expression } = program.body.find(({ directive }) => !directive);
  return (expression.expressions?.[0] ?? expression).callee.body;
}

/** Evaluating it runs no code and reads no variable, so it can happen at any time before the rest. */
function isInert(value) {
  if (value?.type === "TemplateLiteral") return !value.expressions.length;
  if (value?.type !== "ClassExpression") return !value || /Function|^Literal$/.test(value.type);
  const runs = (member) => member.computed || member.type === "StaticBlock" || (member.static && !member.kind);
  return !value.superClass && !value.body.body.some(runs);
}

function canBeArrow(node) {
  const needsFunction = /"type":"(ThisExpression|MetaProperty)"|"name":"arguments"/;
  return !node.generator && !needsFunction.test(JSON.stringify(node));
}

/** For each node its runs, with a weight that is the higher the fewer nodes have that run. */
function runsOf(nodes, code) {
  const runs = ({ start, end }) => Array.from({ length: end - start - RUN }, (_, at) => code.substr(start + at, RUN));
  const sets = nodes.map((node) => new Set(runs(node)));
  const holders = new Map();
  for (const set of sets) for (const run of set) holders.set(run, (holders.get(run) ?? 0) + 1);
  return new Map(nodes.map((node, at) => [node, new Map([...sets[at]].map((run) => [run, 1 / holders.get(run)]))]));
}

/** Each time takes the node that shares the most with the latest ones. */
function byLikeness(nodes, code) {
  const left = runsOf(nodes, code);
  const lastAt = new Map();
  let length = 0;
  function likeness(runs) {
    let sum = 0;
    for (const [run, weight] of runs) {
      const distance = length - lastAt.get(run);
      if (distance < WINDOW) sum += weight * (16 - Math.log2(distance + 200));
    }
    return sum / (runs.size + 20);
  }
  return nodes.map(() => {
    const [next] = [...left].map(([node, runs]) => [node, likeness(runs)]).reduce((a, b) => (b[1] > a[1] ? b : a));
    length += next.end - next.start;
    for (const run of left.get(next).keys()) lastAt.set(run, length);
    left.delete(next);
    return next;
  });
}

/** Terser puts a function that is called once where its call is. Gzip does better if those are arrows like the rest. */
export function arrowsForCallees(code) {
  const edited = new MagicString(code);
  function CallExpression({ callee }) {
    if (callee.type !== "FunctionExpression" || callee.id || !canBeArrow(callee)) return;
    edited.update(callee.start, code.indexOf("(", callee.start), callee.async ? "(async" : "(");
    edited.appendLeft(callee.body.start, "=>").appendLeft(callee.end, ")");
  }
  new Visitor({ CallExpression }).visit(parseSync("bundle.js", code, { preserveParens: false }).program);
  return result(edited);
}

/** Puts the inert definitions first, alike ones together, and all as variables. The rest keeps its order. */
export function gather(code) {
  const { body, start, end } = bodyOf(code);
  const nodes = body.flatMap((statement) => (statement.kind === "var" ? statement.declarations : statement));
  const edited = new MagicString(code);
  const inert = new Set();
  let done = start + 1;
  for (const node of nodes) {
    edited.remove(done, node.start).appendLeft(node.end, ";");
    done = node.end;
    if (node.type === "VariableDeclarator") {
      edited.prependRight(node.start, "var ");
      if (isInert(node.init)) inert.add(node);
    } else if (node.type === "FunctionDeclaration" && canBeArrow(node)) {
      edited.update(node.start, node.id.end, `var ${node.id.name}=${node.async ? "async" : ""}`);
      edited.appendLeft(node.body.start, "=>");
      inert.add(node);
    }
  }
  edited.remove(done, end).prependRight(end, "}");
  for (const node of [...byLikeness([...inert], code), ...nodes.filter((node) => !inert.has(node))]) {
    edited.move(node.start, node.end, end);
  }
  return result(edited);
}

/** Tries each of the leading inert definitions beside those most like it, and leaves it where gzip does best. */
export async function refine(code) {
  const { declarations } = bodyOf(code).body[0];
  const inert = declarations.findIndex((node) => !isInert(node.init) || node === declarations.at(-1));
  // The last one stays, and the others are lined up after it.
  const nodes = declarations.slice(0, inert - 1);
  const end = declarations[inert].start;
  const before = code.slice(0, nodes[0].start) + code.slice(declarations[inert - 1].start, end);
  const runs = runsOf(nodes, code);

  function neighbours(node) {
    const shared = (other) =>
      [...runs.get(node)].reduce((sum, [run, weight]) => sum + weight * runs.get(other).has(run), 0);
    const others = nodes
      .filter((other) => other !== node)
      .map((other) => [other, shared(other) / Math.sqrt(other.end - other.start)]);
    return others.sort((a, b) => b[1] - a[1]).map(([other]) => other);
  }
  async function sizeOf(order) {
    const texts = order.map((node) => code.slice(node.start, node.end));
    return (await deflate(`${before}${texts.join()},${code.slice(end)}`, { chunkSize: 1 << 16 })).length;
  }

  let best = { order: nodes, size: await sizeOf(nodes) };
  for (const node of nodes) {
    for (const neighbour of neighbours(node).slice(0, NEIGHBOURS)) {
      for (const side of [0, 1]) {
        const others = best.order.filter((other) => other !== node);
        const order = others.toSpliced(others.indexOf(neighbour) + side, 0, node);
        const size = await sizeOf(order);
        if (size < best.size) best = { order, size };
      }
    }
  }
  const edited = new MagicString(code);
  // Each moves with the comma after it.
  for (const node of best.order) edited.move(node.start, node.end + 1, end);
  return result(edited);
}
