/** A description of an element. `patch` brings the real one in line with it. */
export interface Tag {
  readonly name: string;
  readonly props: Props;
  readonly children: readonly Child[];
}

/** Attributes, `on…` handlers, and these two. `value`, `checked` and `selected` are set as properties. */
export interface Props {
  /** Which element this is among its siblings. Default: its position, empty children counted. */
  readonly key?: string | number;
  /** Called once, when the element is new and in the page. */
  readonly mounted?: (element: never) => void;
  readonly [name: string]: unknown;
}

/** A list takes one position, so its length does not matter to what follows it. */
export type Child = Tag | string | false | null | undefined | readonly Child[];

/** `selector` is a tag name with optional classes, as in "p.note.warn". No tag name means a div. */
export function h(selector: string, props: Props = {}, ...children: Child[]): Tag {
  const [name, ...classes] = selector.split(".");
  return { name: name || "div", props: { class: classes.join(" "), ...props }, children };
}

const drawn = new WeakMap<Node, { key: string; props: Props }>();

/** Changes the parent's children in place, so that focus, typed text and scrolling survive. Text is never markup. */
export function patch(parent: Element, children: readonly Child[]): void {
  const wanted = new Map<string | undefined, Tag | string>();
  const add = (child: Child, at: string): void => {
    if (Array.isArray(child)) child.forEach((item, index) => void add(item, `${at} ${index}`));
    else if (typeof child === "string") child && wanted.set(at, child);
    else if (child) wanted.set(`${(child as Tag).name} ${(child as Tag).props.key ?? at}`, child as Tag);
  };
  add(children, "");
  const kept = new Map<string | undefined, ChildNode>();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key = "", child] of wanted) {
    const isText = typeof child === "string";
    const node = kept.get(key) ?? (isText ? new Text() : document.createElement(child.name));
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const before = drawn.get(node)?.props;
    drawn.set(node, { key, props: isText ? {} : child.props });
    if (!isText) {
      setProps(node as HTMLElement, before ?? {}, child.props);
      patch(node as HTMLElement, child.children);
      if (!before) queueMicrotask(() => child.props.mounted?.(node as never));
    } else if (node.nodeValue !== child) node.nodeValue = child;
  }
}

function setProps(element: HTMLElement, before: Props, props: Props): void {
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (value === before[name] || name === "key" || name === "mounted") continue;
    if (/^(on|style|value|checked|selected)/.test(name)) Object.assign(element, { [name]: value ?? null });
    else if (value) element.setAttribute(name, `${value}`);
    else element.removeAttribute(name);
  }
}
