const MAX_NAMESPACE = 64;

/** The namespace of a game that names none. */
export function namespaceOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return words.join("-").slice(0, MAX_NAMESPACE);
}
