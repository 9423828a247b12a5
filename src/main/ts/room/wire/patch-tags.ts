export const REMOVE = 0;
export const SET = 1;
export const MERGE = 2;
export const ITEMS = 3;
export const TRACK = 4;
export const SPLICE = 5;

export const MAX_PATHS = 4096;
