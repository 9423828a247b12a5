// Message types, section tags and sample flags of docs/protocol.md.
export const PART = 0;
export const WRITE = 1;
export const ACTS = 2;
export const SAVE = 3;
export const FRAME = 4;
export const COPY = 5;
export const CALLS = 6;
export const PING = 7;
export const PONG = 8;
export const AIMED_ACTS = 9;
export const INPUTS = 10;
export const PROFILE = 11;

export const TIME = 1;
export const SECRETS = 2;
export const NOTES = 3;
export const VERDICT = 4;
export const EFFECT = 5;
export const OVER = 6;
export const ACTIVE = 7;
export const BEAT = 8;
export const SAVED = 9;
export const THING = 10;
export const GONE = 11;
export const FAR = 12;
export const INPUT = 13;
export const BOT = 14;
export const DIGEST = 15;
export const PAWNS = 0x10;
export const POSE = 0x20;
export const PLAYER = 0x40;
export const SHARED = 0x80;

export const READY = 1;
export const REST = 2;
export const SNAP = 4;
export const NEAR = 8;

/** Binary messages count time in tenths of a millisecond. */
export const TICKS_PER_MS = 10;
