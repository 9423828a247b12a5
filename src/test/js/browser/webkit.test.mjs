import { playIn } from "../support/windowed.mjs";

playIn("WebKit", { hidesTabs: false });
