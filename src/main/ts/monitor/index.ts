// The monitor page: asks its node about the whole cluster once a second.
import { Chart } from "./chart.ts";
import { byId, show } from "./dom.ts";
import { bytesEachSecond, count, millis } from "./format.ts";
import { showPanels } from "./panels.ts";
import { advance, type NodeStatus, type NodeView, type Rates, sum } from "./status.ts";

const EVERY_MS = 1000;
const PATIENCE_MS = 3000;

type Figure = (nodes: NodeView[]) => number | undefined;

/** Rates need two reports, so there is none at first. */
const fromRates =
  (combine: (rates: Rates[]) => number): Figure =>
  (nodes) => {
    const rates = nodes.flatMap((node) => node.rates ?? []);
    return rates.length > 0 ? combine(rates) : undefined;
  };

const charts: [Chart, Figure][] = [
  [new Chart("Players", count), (nodes) => sum(nodes, (node) => node.players)],
  [new Chart("Rooms", count), (nodes) => sum(nodes, (node) => node.rooms)],
  [new Chart("Nodes ready", count), (nodes) => nodes.filter(isReady).length],
  [new Chart("Frames a second", count), fromRates((all) => sum(all, (rates) => rates.frames))],
  [new Chart("Sent to players", bytesEachSecond), fromRates((all) => sum(all, (rates) => rates.bytes))],
  [new Chart("Tick lateness", millis), fromRates((all) => Math.max(...all.map((rates) => rates.lateMs)))],
];

let views: NodeView[] = [];
let heardAt: Date | undefined;

function isReady(node: NodeView): boolean {
  return node.report ? node.report.state === "ready" : node.takesRooms;
}

async function ask(): Promise<NodeStatus[] | undefined> {
  try {
    const response = await fetch("status", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? (await response.json()).nodes : undefined;
  } catch {
    return undefined;
  }
}

function showLink(live: boolean) {
  const since = heardAt ? ` since ${heardAt.toLocaleTimeString()}` : "";
  const text = live ? "Live" : `No answer${since}. Trying again…`;
  const link = byId("link");
  // Screen readers speak each change.
  if (link.textContent !== text) link.textContent = text;
  link.className = `badge ${live ? "good" : "bad"}`;
  document.body.classList.toggle("stale", !live);
}

async function refresh() {
  const began = performance.now();
  const nodes = await ask();
  const now = performance.now();
  setTimeout(refresh, began + EVERY_MS - now);
  if (nodes) {
    heardAt = new Date();
    views = advance(views, nodes, now);
    showPanels(views);
  }
  showLink(nodes !== undefined);
  const figures = charts.map(([chart, figure]) => chart.draw(now, nodes && figure(views)));
  show(byId("charts"), figures);
}

void refresh();
