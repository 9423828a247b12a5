const encoder = new TextEncoder();

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** UTF-8 cannot carry half a surrogate pair, so the writer's own copy must not keep one either. */
export const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, "\uFFFD");

/** At most `length` code points. */
export const cut = (text: string, length: number): string =>
  [...wellFormed(text.slice(0, 2 * length))].slice(0, length).join("");

/** Five secure random bits a character. */
export const randomId = (length: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 32).toString(32)).join("");
