/** Milliseconds between the hub's frames, and between a page's sends. Within a room, use its `Settings.frameMs`. */
export const DEFAULT_FRAME_MS = 50;
