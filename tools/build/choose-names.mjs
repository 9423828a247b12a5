// Names a minified bundle's variables and members so that its text repeats itself as much as it can.
import MagicString from "magic-string";
import { parseSync } from "rolldown/utils";
import { Repeats } from "./repeats.mjs";
import { childrenOf, variablesOf } from "./variables.mjs";

/** The commonest letters in the bundles come first, since gzip spends the fewest bits on them. */
const LETTERS = [..."etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ_$"];
const NAMES = [...LETTERS, ...LETTERS.flatMap((second) => LETTERS.slice(0, 12).map((first) => first + second))];
const KEYWORDS = ["do", "if", "in"];
const isStandIn = (name) => /^\p{Script=Han}$/u.test(name);
/** How often each name is tried against another. */
const ROUNDS = 450;
/** A try takes time for each use of the name, so one with more uses than this sits out some rounds. */
const FEW_USES = 4;
/** How much harm the first round accepts, on average. */
const HEAT = 0.9;
/** What each use of a letter costs, for each doubling of its place in `LETTERS`. */
const RARITY = 0.1;

function nodesOf(node, found = []) {
  found.push(node);
  for (const child of childrenOf(node)) nodesOf(child, found);
  return found;
}

/** The members that have stand-ins, in the shape of `variablesOf`, with the names that each must not take. */
function membersOf(nodes, apart) {
  const members = new Map();
  for (const node of nodes) {
    const key = node.computed ? undefined : (node.key ?? node.property);
    if (!isStandIn(key?.name)) continue;
    if (!members.has(key.name)) members.set(key.name, { nodes: [], rivals: new Set(), taken: new Set() });
    members.get(key.name).nodes.push(key);
  }
  for (const group of apart.map((names) => [...new Set(names)])) {
    const together = group.flatMap((name) => members.get(name) ?? []);
    for (const member of together) {
      for (const name of group) if (name.length <= 2) member.taken.add(name);
      for (const other of together) if (other !== member) member.rivals.add(other);
    }
  }
  return [...members.values()];
}

/** The commonest get the shortest. */
function giveFirstNames(members) {
  for (const member of members.toSorted((a, b) => b.nodes.length - a.nodes.length)) {
    const theirs = new Set([...member.rivals].map(({ name }) => name));
    member.name = NAMES.find((name) => !member.taken.has(name) && !theirs.has(name));
  }
}

function withNames(code, named, shorthands) {
  const edited = new MagicString(code);
  for (const { name, nodes } of named) {
    for (const node of nodes) {
      edited.update(node.start, node.end, shorthands.has(node.start) ? `${node.name}:${name}` : name);
    }
  }
  return edited;
}

/** Notes in `places` where each name stands in the text of `withNames`. */
function locate(named, shorthands) {
  const all = named.flatMap((owner) => owner.nodes.map((node) => [node, owner])).sort(([a], [b]) => a.start - b.start);
  for (const owner of named) owner.places = [];
  let shift = 0;
  for (const [node, owner] of all) {
    if (shorthands.has(node.start)) shift += node.name.length + 1;
    owner.places.push(node.start + shift);
    shift += owner.name.length - node.name.length;
  }
}

/** Those who must change with `first` if it is to swap its name for `other`, unless they are too many or cannot. */
function chainOf(first, other) {
  const chain = [first];
  let room = 3 * first.places.length + 12;
  for (const { name, places, peers, taken } of chain) {
    const next = name === other ? first.name : other;
    room -= places.length;
    if (room < 0 || taken.has(next)) return [];
    for (const peer of peers) if (peer.name === next && !chain.includes(peer)) chain.push(peer);
  }
  return chain;
}

/** Tries other names of the same length, and keeps those that help. At first it also keeps some that harm a little. */
function anneal(named, text) {
  const repeats = new Repeats(text);
  const rarity = new Float64Array(128);
  for (const [at, letter] of LETTERS.entries()) rarity[letter.charCodeAt(0)] = RARITY * Math.log2(at + 1);
  // Seeded, so that the same sources give the same scripts.
  let seed = 1;
  function random() {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  }
  const letter = () => LETTERS[Math.floor(random() ** 3 * LETTERS.length)];

  function swap(chain, one, other) {
    let growth = 0;
    for (const owner of chain) {
      const before = owner.name;
      owner.name = before === one ? other : one;
      for (let at = 0; at < before.length; at++) {
        const code = owner.name.charCodeAt(at);
        growth += owner.places.length * (rarity[code] - rarity[before.charCodeAt(at)]);
        for (const place of owner.places) growth += repeats.put(place + at, code);
      }
    }
    return growth;
  }

  for (const owner of named) owner.peers = [...owner.rivals].filter(({ name }) => name.length === owner.name.length);
  for (let round = ROUNDS; round > 0; round--) {
    for (const owner of named) {
      if (random() * owner.places.length > FEW_USES) continue;
      const { name } = owner;
      const other = name.length > 1 ? letter() + letter() : letter();
      if (other === name) continue;
      const chain = chainOf(owner, other);
      const allowed = -Math.log(random()) * HEAT * (round / ROUNDS);
      if (swap(chain, name, other) > allowed) swap(chain, name, other);
    }
  }
}

/** The variables must have names of one or two letters already. No two names in a group of `apart` end up the same. */
export function chooseNames(code, apart) {
  const { program } = parseSync("bundle.js", code);
  const nodes = nodesOf(program);
  const shorthands = new Set(nodes.filter(({ shorthand }) => shorthand).map(({ key }) => key.start));
  const { variables, globals } = variablesOf(program);
  const taken = new Set([...KEYWORDS, ...globals]);
  const members = membersOf(nodes, apart);
  giveFirstNames(members);
  const named = [...variables.map((variable) => Object.assign(variable, { taken })), ...members];
  locate(named, shorthands);
  anneal(named, withNames(code, named, shorthands).toString());
  const edited = withNames(code, named, shorthands);
  const text = edited.toString();
  // A minifier might write a member's name as text, which would then name another member than the rest do.
  const missed = apart.flat().find((name) => isStandIn(name) && text.includes(name));
  if (missed) throw new Error(`A stand-in is left in ${text.substr(text.indexOf(missed) - 40, 80)}`);
  return { code: text, map: edited.generateDecodedMap({ hires: "boundary" }) };
}
