import { playIn } from "../support/windowed.mjs";

playIn("Firefox", { hidesTabs: true });
