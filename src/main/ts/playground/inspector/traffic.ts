import { fromTemplate, part, setText } from "../dom.ts";
import type { Rates } from "./meter.ts";

const MAX_ROWS = 12;

const perSecond = (bytes: number) => (bytes < 1000 ? `${Math.round(bytes)} B/s` : `${(bytes / 1024).toFixed(1)} KB/s`);

export function drawTraffic({ down, up, keys }: Rates): void {
  setText(part("totals"), `${perSecond(down)} in, ${perSecond(up)} out`);
  const rows = keys.slice(0, MAX_ROWS).map(([key, rate]) => {
    const row = fromTemplate("share", { key, rate: perSecond(rate) });
    row.style.setProperty("--share", `${Math.min(100, (100 * rate) / (down || 1))}%`);
    return row;
  });
  part("traffic").replaceChildren(...rows);
}
