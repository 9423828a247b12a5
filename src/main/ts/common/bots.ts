/** No person's id begins so. */
export const isBot = (id: unknown): boolean => `${id}`.startsWith("bot");
