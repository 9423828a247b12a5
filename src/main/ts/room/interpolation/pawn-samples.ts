import { STEP_MS } from "../../common/frame-period.ts";
import { hasMoved } from "../state/align.ts";
import { EMPTY } from "../state/json.ts";
import { fieldsUnder, isIdle, type Pawn, type Pawns, pawnOf } from "../state/pawns.ts";
import type { Sample } from "../wire/messages.ts";

/**
 * What a sample of the pawns adds to the samples of one player, if anything. A move is placed at its input's own time, so
 * that the jitter of the way to the rules does not show. In a simulated world all goes by the rules' time.
 */
export function sampleOfPawn(ruled: Sample, before: Pawn, id: string, last: Sample | undefined): Sample | undefined {
  const pawns: Pawns = ruled.tree;
  const pawn = pawnOf(pawns, id);
  const known = last?.tree ?? EMPTY;
  const tree = fieldsUnder(pawns, id, known);
  const idle = isIdle(pawn);
  const byInput = pawns.moves && !pawns.simulates && (!idle || tree === known);
  const time = byInput ? ((pawn.at ?? 0) + +idle) * STEP_MS : ruled.time;
  const hasStopped = pawns.moves && last && !last.rest && time > last.time;
  if (tree === known && !hasStopped) return undefined;
  const rest = !pawns.moves || !hasMoved(known, tree);
  return { time, tree, rest, ready: !!last?.ready, snap: pawn.jumps !== before.jumps || undefined };
}
