import { element } from "./dom.ts";
import { type Format, orDash } from "./format.ts";

const WINDOW_MS = 120_000;
/** A new page starts with this span, and widens it as samples come. */
const FIRST_WINDOW_MS = 15_000;
/** Samples further apart than this are not joined: nothing is known of the time between. */
const GAP_MS = 4000;
const HEADROOM = 1.1;

interface Sample {
  at: number;
  value: number;
}

function svg(tag: string, attributes: Record<string, string>, ...children: Node[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** One figure of the cluster over the last two minutes, on a scale from zero. */
export class Chart {
  private samples: Sample[] = [];

  constructor(
    private readonly title: string,
    private readonly format: Format,
  ) {}

  /** Takes the present value, if there is one, and draws all that it has. */
  draw(now: number, value: number | undefined): HTMLElement {
    this.samples = this.samples.filter((sample) => now - sample.at <= WINDOW_MS);
    if (value !== undefined) this.samples.push({ at: now, value });
    const peak = Math.max(0, ...this.samples.map((sample) => sample.value));
    const span = Math.max(FIRST_WINDOW_MS, now - (this.samples[0]?.at ?? now));
    const x = ({ at }: Sample) => (100 - (100 * (now - at)) / span).toFixed(2);
    const y = ({ value }: Sample) => (100 - (100 * value) / (HEADROOM * peak || 1)).toFixed(2);

    let curve = "";
    let area = "";
    this.samples.forEach((sample, at) => {
      const before = this.samples[at - 1];
      const after = this.samples[at + 1];
      const starts = !before || sample.at - before.at > GAP_MS;
      const ends = !after || after.at - sample.at > GAP_MS;
      const point = `${x(sample)} ${y(sample)}`;
      curve += `${starts ? "M" : "L"}${point}`;
      area += `${starts ? `M${x(sample)} 100` : ""}L${point}${ends ? "V100Z" : ""}`;
    });
    return element(
      "figure",
      "card",
      element("figcaption", "", this.title, element("strong", "", orDash(value, this.format))),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("path", { class: "area", d: area }),
        svg("path", { class: "curve", d: curve }),
      ),
      element(
        "p",
        "axis",
        element("span", "", `${Math.round(span / 1000)} s ago`),
        element("span", "", `peak ${this.format(peak)}`),
      ),
    );
  }
}
