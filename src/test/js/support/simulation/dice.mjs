import { createHash } from "node:crypto";
import { seededRandom } from "../../../../../tools/harness/proxy.mjs";

/** Random choices that depend only on `path`, so that what one step draws never shifts the next. */
export function diceFor(...path) {
  const random = seededRandom(createHash("sha256").update(path.join("/")).digest().readUInt32BE());
  const below = (limit) => Math.floor(random() * limit);
  return {
    below,
    oneIn: (count) => below(count) === 0,
    pick: (items) => items[below(items.length)],
    /** One of `items`, each as often as its `weight` says. */
    weighted(items) {
      let left = random() * items.reduce((sum, { weight }) => sum + weight, 0);
      for (const item of items) {
        left -= item.weight;
        if (left < 0) return item;
      }
    },
  };
}
