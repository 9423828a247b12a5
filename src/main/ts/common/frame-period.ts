/** Milliseconds between the hub's frames, and between a page's sends. Within a room, use its `Settings.frameMs`. */
export const DEFAULT_FRAME_MS = 50;
/** A game's fixed step, at any rate. */
export const STEP_MS = 1000 / 60;
