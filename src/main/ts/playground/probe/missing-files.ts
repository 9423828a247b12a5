import type { G } from "../../game/api.ts";
import { NAMED_TONES } from "../../game/sound/tones.ts";
import type { ScreenHandle } from "../contract.ts";
import { fileOf, NOWHERE, noteLoaded, type Place, placeOfName, placesIn, plainFetch } from "./sources.ts";

/** Files past this many are not followed. */
const MAX_FILES = 5000;

/** Reports each file that the game asks this hub for in vain, in whatever way, with the line that names it. */
export class MissingFiles {
  readonly #handle: ScreenHandle;
  readonly #askedAt = new Map<string, { stack: Place[]; asSound: boolean }>();
  /** Whether each is missing. */
  readonly #checked = new Map<string, Promise<boolean>>();
  readonly #reported = new Set<string>();

  constructor(handle: ScreenHandle) {
    this.#handle = handle;
    this.#noteCallers();
    new PerformanceObserver((list) => this.#checkAll(list.getEntries())).observe({ type: "resource" });
  }

  /** A sound is not fetched while the screen is muted or has yet to be clicked. */
  watchSounds(g: G): void {
    const { sound } = g;
    g.sound = (source, options) => {
      const playing = sound(source, options);
      if (source instanceof URL || (typeof source === "string" && !Object.hasOwn(NAMED_TONES, source))) {
        this.#check(this.#note(source, true));
      }
      return playing;
    };
  }

  /** Says that a file did not load, unless it is reported as missing, or a script is that it may import. */
  async didNotLoad(address: string, imports: boolean): Promise<void> {
    const url = fileOf(address || location.href);
    if (await this.#check(url)) return;
    if (imports && (await this.#lacksAScript())) return;
    await this.#report(url, `"${nameOf(url)}"${imports ? ", or a file that it imports," : ""} did not load.`);
  }

  async #lacksAScript(): Promise<boolean> {
    const entries = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    const missing = await this.#checkAll(entries.filter(({ initiatorType }) => /script|other/.test(initiatorType)));
    return missing.includes(true);
  }

  #checkAll(entries: PerformanceEntryList): Promise<boolean[]> {
    return Promise.all(
      (entries as PerformanceResourceTiming[]).map(({ name, responseStatus }) => {
        noteLoaded(fileOf(name));
        // Safari tells no status.
        return responseStatus && responseStatus !== 404 ? false : this.#check(fileOf(name));
      }),
    );
  }

  async #check(url: string): Promise<boolean> {
    if (!url.startsWith(`${location.origin}/`)) return false;
    if (!this.#checked.has(url) && this.#checked.size < MAX_FILES) this.#checked.set(url, this.#reportIfMissing(url));
    return this.#checked.get(url) ?? false;
  }

  async #reportIfMissing(url: string): Promise<boolean> {
    const response = await plainFetch(url, { method: "HEAD" }).catch(() => null);
    if (response?.status !== 404) return false;
    const name = nameOf(url);
    const message =
      this.#askedAt.get(url)?.asSound && !name.includes(".")
        ? `There is no tone or file "${name}". The tones are ${Object.keys(NAMED_TONES).join(", ")}.`
        : `There is no file "${name}".${/^referee[./]/.test(name) ? " A referee's files are not served." : ""}`;
    await this.#report(url, message);
    return true;
  }

  async #report(url: string, message: string): Promise<void> {
    if (this.#reported.has(url) || this.#reported.size >= MAX_FILES) return;
    this.#reported.add(url);
    // An import or a style is relative to its own file, and all else to the page.
    const leadsThere = (name: string, inFile: string) => fileOf(name, inFile) === url || fileOf(name) === url;
    const place = await placeOfName(leadsThere, this.#askedAt.get(url)?.stack);
    this.#handle.failed({ message, ...(place ?? NOWHERE) });
  }

  #note(address: string | URL, asSound = false): string {
    const url = /^(data|blob):/.test(`${address}`) ? "" : fileOf(address);
    if (url && !this.#askedAt.has(url) && this.#askedAt.size < MAX_FILES) {
      this.#askedAt.set(url, { stack: placesIn(new Error().stack), asSound });
    }
    return url;
  }

  /** An element that is not in the document tells the window nothing. */
  #follow(element: HTMLImageElement | HTMLMediaElement, address: string | URL): void {
    if (address && this.#note(address)) element.addEventListener("error", this.#elementFailed as EventListener);
  }

  readonly #elementFailed = ({ target }: { target: unknown }) => {
    const { src } = target as HTMLImageElement;
    if (/^http/.test(src) && fileOf(src) !== fileOf(location.href)) this.didNotLoad(src, false);
  };

  #noteCallers(): void {
    window.fetch = async (input, options) => {
      const url = this.#note(input instanceof Request ? input.url : input);
      const response = await plainFetch(input, options);
      // The browser lists it only once its body has been read.
      if (response.status === 404) this.#check(url);
      return response;
    };
    XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
      apply: (open, request, args) => {
        this.#note(args[1]);
        return Reflect.apply(open, request, args);
      },
    });
    window.Audio = new Proxy(Audio, {
      construct: (plain, args, asked) => {
        const audio = Reflect.construct(plain, args, asked);
        this.#follow(audio, args[0]);
        return audio;
      },
    });
    for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
      const plain = Object.getOwnPropertyDescriptor(prototype, "src")?.set as (address: string) => void;
      const set = new Proxy(plain, {
        apply: (_, element, [address]) => {
          this.#follow(element, address);
          plain.call(element, address);
        },
      });
      Object.defineProperty(prototype, "src", { set });
    }
  }
}

/** From the game's folder, or else from the top of this hub. */
function nameOf(url: string): string {
  const name = url.replace(/^.*?\/games\/dev\//, "").replace(location.origin, "") || "index.html";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
