import { clamp } from "../../common/clamp.ts";
import type { SoundOptions, Tone, ToneName } from "../api.ts";
import { listen } from "../screen/lifetime.ts";
import { NAMED_TONES, synthesise } from "./tones.ts";

const MUTE_KEY = "muted";
/** More sounds than this at once are dropped. */
const MAX_VOICES = 48;

interface Voice {
  readonly source: string | Tone;
  readonly loop: boolean;
  readonly volume: number;
  /** A callback started it, and none would be left to stop it once the page is out of that room. */
  readonly ofRoom: boolean;
  playing?: { stop(): void; mute(muted: boolean): void };
}

/** Plays a game's sounds. Browsers allow none before the first input: until then loops wait and the rest is dropped. */
export class Speaker {
  #muted = tickcli.storage.browser.get(MUTE_KEY) === "true";
  #unlocked = false;
  #context: AudioContext | undefined;
  readonly #voices = new Set<Voice>();
  readonly #files = new Map<string, Promise<AudioBuffer | null>>();

  constructor() {
    for (const type of ["keydown", "mousedown", "pointerup", "touchend"] as const) {
      listen(type, () => this.#unlock());
    }
    listen("visibilitychange", () => this.#setLevels());
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.#setLevels();
    tickcli.storage.browser.set(MUTE_KEY, `${muted}`);
  }

  play(
    sound: string | number | Tone,
    ofRoom: boolean,
    { loop = false, volume = 1 }: SoundOptions = {},
  ): { stop(): void } {
    const source =
      typeof sound === "number"
        ? { freq: sound }
        : (typeof sound === "string" && NAMED_TONES[sound as ToneName]) || sound;
    const voice: Voice = { source, loop, ofRoom, volume: clamp(volume, 0, 1) || 0 };
    const audible = this.#unlocked && !this.#silent && voice.volume > 0;
    if ((loop || audible) && this.#voices.size < MAX_VOICES) {
      this.#voices.add(voice);
      if (this.#unlocked) this.#start(voice);
    }
    return { stop: () => this.#stop(voice) };
  }

  leaveRoom(): void {
    for (const voice of this.#voices) if (voice.ofRoom) this.#stop(voice);
  }

  close(): void {
    this.#unlocked = false;
    for (const voice of this.#voices) this.#stop(voice);
    this.#context?.close();
  }

  /** A hidden tab's game stands still, and could not stop its loops. */
  get #silent(): boolean {
    return this.#muted || document.hidden;
  }

  #setLevels(): void {
    for (const voice of this.#voices) voice.playing?.mute(this.#silent);
  }

  #stop(voice: Voice): void {
    if (this.#voices.delete(voice)) voice.playing?.stop();
  }

  /** Safari starts a context only within a gesture, and again after a call or a locked screen has interrupted it. */
  #unlock(): void {
    this.#context ??= new AudioContext();
    this.#context.resume();
    if (this.#unlocked) return;
    this.#unlocked = true;
    for (const voice of this.#voices) this.#start(voice);
  }

  async #start(voice: Voice): Promise<void> {
    try {
      const { source, loop } = voice;
      const context = this.#context as AudioContext;
      const buffer = typeof source === "string" ? await this.#load(context, source) : render(context, source, loop);
      if (!this.#voices.has(voice)) return;
      const ended = () => this.#stop(voice);
      voice.playing = buffer ? playBuffer(context, buffer, voice, ended) : playElement(voice, ended);
      voice.playing.mute(this.#silent);
    } catch (error) {
      this.#stop(voice);
      reportError(error);
    }
  }

  /** Null for a file that scripts may not read: one beside a page opened from disk, or on another origin. */
  #load(context: AudioContext, url: string): Promise<AudioBuffer | null> {
    const file =
      this.#files.get(url) ??
      fetch(url)
        .then((response) => response.arrayBuffer())
        .then((bytes) => context.decodeAudioData(bytes))
        .catch(() => null);
    this.#files.set(url, file);
    return file;
  }
}

function render(context: AudioContext, tone: Tone, loop: boolean): AudioBuffer {
  const samples = synthesise(tone, context.sampleRate, loop);
  const buffer = context.createBuffer(1, samples.length, context.sampleRate);
  buffer.getChannelData(0).set(samples);
  return buffer;
}

function playBuffer(context: AudioContext, buffer: AudioBuffer, { loop, volume }: Voice, ended: () => void) {
  const node = new AudioBufferSourceNode(context, { buffer, loop });
  const level = new GainNode(context, { gain: 0 });
  node.connect(level).connect(context.destination);
  node.onended = ended;
  node.start();
  return {
    stop: () => node.stop(),
    mute(muted: boolean) {
      level.gain.value = muted ? 0 : volume;
    },
  };
}

function playElement({ source, loop, volume }: Voice, ended: () => void) {
  const audio = Object.assign(new Audio(source as string), { loop, volume, onended: ended });
  audio.play().catch(ended);
  return {
    stop: () => audio.pause(),
    mute(muted: boolean) {
      audio.muted = muted;
    },
  };
}
