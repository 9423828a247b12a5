/** The oldest browsers that docs/browsers.md promises, by their names in MDN's compatibility data. */
export const OLDEST_BROWSERS = { chrome: "108", firefox: "112", safari: "15.4", safari_ios: "15.4" };

const target = Object.entries(OLDEST_BROWSERS).map(([name, version]) => name.replace("safari_", "") + version);

/** Each tool's options for those. terser knows only years. */
export const TARGETS = {
  // They all have `\p{L}`, though esbuild counts only browsers with the newest Unicode.
  esbuild: { target, supported: { "regexp-unicode-property-escapes": true } },
  oxc: { target },
  terser: { ecma: 2020 },
};
