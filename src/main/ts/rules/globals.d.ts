/** The one global that the rules engine needs beyond standard JavaScript. */
declare function structuredClone<T>(value: T): T;
