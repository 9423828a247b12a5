// roomhub-extras.js: what the card shows only in some games or at rare moments, and never without a hub.
export { bracket } from "./bracket.ts";
export { explainMismatch, linkElsewhere } from "./mismatch.ts";
export { aboutOthersSaves, offerButton, othersSaves } from "./others-saves.ts";
