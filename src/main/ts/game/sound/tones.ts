import { clamp } from "../../common/clamp.ts";
import type { Tone, ToneName } from "../api.ts";

export const NAMED_TONES: Record<ToneName, Tone> = {
  beep: { freq: 660 },
  click: { freq: 1200, duration: 0.03, type: "triangle" },
  coin: { freq: 900, to: 1800, duration: 0.14, type: "triangle" },
  jump: { freq: 220, to: 660, duration: 0.18, type: "square" },
  shoot: { freq: 900, to: 180, duration: 0.12, type: "sawtooth" },
  hit: { freq: 3000, to: 500, duration: 0.12, type: "noise" },
  boom: { freq: 1200, to: 60, duration: 0.7, type: "noise" },
  win: { freq: 400, to: 1200, duration: 0.6, type: "triangle" },
  lose: { freq: 400, to: 90, duration: 0.7, type: "triangle" },
};

const TURN = 2 * Math.PI;
const LOUDNESS = 0.3;
const MAX_SECONDS = 10;
/** Seconds of fading in, without which a tone starts with a click. */
const ATTACK = 0.004;

/** By the share of a cycle gone by. The harsh ones are turned down to sound as loud as the others. */
const WAVES = {
  sine: (phase: number) => Math.sin(phase * TURN),
  triangle: (phase: number) => 4 * Math.abs(phase - 0.5) - 1,
  square: (phase: number) => (phase < 0.5 ? 0.4 : -0.4),
  sawtooth: (phase: number) => phase - 0.5,
};

/** The samples of a tone. One that loops keeps its strength, and a steady one ends on a whole cycle. */
export function synthesise(tone: Tone, rate: number, loop: boolean): Float32Array {
  const { freq = 440, to = freq, type = "sine", duration = loop ? 1 : 0.15 } = tone;
  const low = clamp(freq, 1, rate / 2);
  const high = clamp(to, 1, rate / 2);
  const seconds = clamp(duration, 0.01, MAX_SECONDS);
  const samples = new Float32Array(Math.round((loop ? Math.ceil(seconds * low) / low : seconds) * rate));
  let phase = 0;
  let noise = 0;
  return samples.map((_, index) => {
    const done = index / samples.length;
    const cycles = (low * (high / low) ** done) / rate;
    phase = (phase + cycles) % 1;
    noise += (Math.random() * 6 - 3 - noise) * Math.min(1, cycles * TURN);
    const wave = type === "noise" ? clamp(noise, -1, 1) : (WAVES[type] ?? WAVES.sine)(phase);
    return wave * LOUDNESS * (loop ? 1 : Math.min(1, index / rate / ATTACK) * (1 - done));
  });
}
