/** Makes an element. Children that are text stay text, so nothing that a player types can become markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Wraps `render`, so that it can be called on every frame and runs only when what it shows has changed. */
export function onChange(render) {
  let shown;
  return (...values) => {
    const state = JSON.stringify(values);
    if (state !== shown) render(...values);
    shown = state;
  };
}
