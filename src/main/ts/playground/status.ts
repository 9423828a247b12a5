const POLL_MS = 300;

/** What the hub says about the game in development. */
export interface Status {
  readonly name: string;
  /** Changes whenever a file does. */
  readonly stamp: string;
  /** Those that the game asks for. */
  readonly headers: string;
  /** The room that the playground is in. */
  readonly room: string;
  readonly phoneUrls: readonly string[];
}

/** Asks for as long as the page lives. The listener gets null while the hub does not answer. */
export async function watchStatus(hub: URL, listener: (status: Status | null) => void): Promise<never> {
  for (;;) {
    const status = await fetch(new URL("playground/status", hub))
      .then((response) => response.json() as Promise<Status>)
      .catch(() => null);
    listener(status);
    await new Promise((resolve) => setTimeout(resolve, status ? POLL_MS : 5 * POLL_MS));
  }
}
