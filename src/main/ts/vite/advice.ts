import { inspect } from "node:util";

/** An error that says what to do. Vite shows it as one line, since its stack would not help the author. */
export class Advice extends Error {
  constructor(text: string) {
    super(`roomhub: ${text}`);
    this.stack = this.message;
  }

  [inspect.custom](): string {
    return this.message;
  }
}
