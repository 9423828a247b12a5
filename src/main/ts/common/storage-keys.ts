/** Begins every key that the SDK puts into a browser's storage. */
export const KEY_PREFIX = "roomhub.";

// These two are in the tab's storage, where a key goes on with its iframe's place in the page.
/** The code and the token of the page's seat. */
export const SEAT_KEY = "seat";
/** The room that a game in an iframe was in last. */
export const IFRAME_ROOM_KEY = "frame";
