// An action takes effect whole or not at all, so `onAction` may not await.

export const NO_PROMISES = "onAction has to decide at once. It is async or returned a promise, which refuses.";

/** Such an `onAction` is not even begun, since what it wrote after an await could not be taken back. */
export const isAsync = (callback: object | undefined): boolean => callback?.constructor.name === "AsyncFunction";

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
