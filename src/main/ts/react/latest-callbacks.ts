import { isAsync } from "../common/async.ts";

type Options = Record<string, unknown>;

/** The options as they are now, with each callback passing on to the one that `latest` holds when it is called. */
export function withLatestCallbacks<T extends object>(latest: { readonly current: T }): T {
  const options = { ...latest.current } as Options;
  for (const [name, first] of Object.entries(options)) {
    if (typeof first !== "function") continue;
    const call = (...args: unknown[]) => {
      const now = (latest.current as Options)[name];
      return typeof now === "function" ? now.apply(latest.current, args) : undefined;
    };
    // An async `onAction` is refused before it runs, so it must still be known as one.
    options[name] = isAsync(first) ? async (...args: unknown[]) => call(...args) : call;
  }
  return options as T;
}

/** Equal for options that differ only in which callbacks they pass. */
export const shapeOf = (options: object): string =>
  JSON.stringify(options, function (this: unknown, _key, value) {
    // Deeper functions are the fields' kinds, `Number` and `Boolean`.
    return typeof value === "function" ? this === options || value.name : value;
  });
