// What the screen's calls on `g` accept as options.

import { flag, orNull, type RulesFor } from "../common/option-rules.ts";
import type { OptionRule } from "../room/api.ts";
import type { AskOptions, SoundOptions, Tone } from "./api.ts";

const WAVES: readonly unknown[] = ["sine", "square", "sawtooth", "triangle", "noise"];

const number: OptionRule = ["a number", (value) => typeof value === "number"];

const ASK: RulesFor<AskOptions> = {
  label: ["text", (value) => typeof value === "string"],
  max: orNull(["a number from 1", (value) => typeof value === "number" && value >= 1]),
  until: orNull(number),
};
const SOUND: RulesFor<SoundOptions> = { loop: orNull(flag), volume: number };
const TONE: RulesFor<Tone> = {
  freq: number,
  to: number,
  duration: number,
  type: [`one of ${WAVES.join(", ")}`, (value) => WAVES.includes(value)],
};

export const checkAsk = (options: AskOptions): void => tickcli.checkOptions("g.ask", options, ASK);

export function checkSound(source: unknown, options: SoundOptions = {}): void {
  if (typeof source !== "string" && typeof source !== "number") tickcli.checkOptions("g.sound's tone", source, TONE);
  tickcli.checkOptions("g.sound", options, SOUND);
}
