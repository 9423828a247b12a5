/** A tick comes only once no promise callback is left, so an endless chain of them still counts for its own room. */
export const promisesHaveRun = () => new Promise((resolve) => process.nextTick(resolve));
