// The playground's markup is in its index.html. Scripts only fill it in, and always with text.

/** The element under `root` with that `data-part`. */
export function part<E extends HTMLElement = HTMLElement>(name: string, root: ParentNode = document): E {
  return root.querySelector(`[data-part="${name}"]`) as E;
}

/** A copy of the template with that id. `texts` go to its parts. */
export function fromTemplate(id: string, texts: Readonly<Record<string, string>> = {}): HTMLElement {
  const { content } = document.getElementById(id) as HTMLTemplateElement;
  const copy = document.importNode(content.firstElementChild as HTMLElement, true);
  for (const [name, text] of Object.entries(texts)) part(name, copy).textContent = text;
  return copy;
}

/** Leaves an unchanged text alone, so that it can be selected and copied. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;
