const encoder = new TextEncoder();

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** Every key of every write comes here, and for such short texts a loop is far quicker than a pattern. */
function hasSurrogate(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) >> 11 === 0x1b) return true;
  return false;
}

/** UTF-8 cannot carry half a surrogate pair, so the writer's own copy must not keep one either. */
export const wellFormed = (text: string): string => (hasSurrogate(text) ? text.replace(/\p{Cs}/gu, "\uFFFD") : text);

/** At most `length` code points. */
export const cut = (text: string, length: number): string =>
  [...wellFormed(text.slice(0, 2 * length))].slice(0, length).join("");

/** Five secure random bits a character. */
export const randomId = (length: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 32).toString(32)).join("");
