// Why a socket or a room has closed. docs/protocol.md explains each.
export const LEFT = 1000;
export const UNREACHABLE = 1006;
export const MALFORMED = 4001;
export const LIMIT = 4002;
export const REPLACED = 4003;
export const GONE = 4004;
export const KICKED = 4005;
export const FULL = 4006;
export const BAD_CODE = 4007;
export const MISMATCH = 4008;
export const DENIED = 4009;
export const IDLE = 4010;
export const BUSY = 4011;
export const MOVED = 4100;

/** A redial would get the same answer. */
export const isFinal = (code: number): boolean => code >= MALFORMED && code <= IDLE;
