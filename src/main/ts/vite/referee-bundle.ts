import { SourceMap } from "node:module";
import { relative, resolve } from "node:path";
import { build, normalizePath, type ResolvedConfig, type Rolldown } from "vite";

/** The name under which a hub looks for it. */
export const REFEREE = "referee.js";

export interface RefereeBundle {
  readonly code: string;
  /** All that went into it. */
  readonly files: readonly string[];
  /** The author's file and line for one of its own lines; empty if it has none. */
  placeOf(line: number): string;
}

/** Makes one file of the referee and all that it imports, but for "roomhub", which the hub provides. */
export async function bundleReferee(entry: string, config: ResolvedConfig): Promise<RefereeBundle> {
  const { root, mode, envDir, envPrefix } = config;
  const built = await build({
    configFile: false,
    root,
    mode,
    envDir,
    envPrefix,
    publicDir: false,
    logLevel: "silent",
    resolve: { alias: config.resolve.alias, tsconfigPaths: config.resolve.tsconfigPaths },
    define: { "process.env.NODE_ENV": JSON.stringify(process.env.NODE_ENV), ...config.define },
    build: {
      write: false,
      outDir: root,
      emptyOutDir: false,
      // Nobody downloads it, and a hub's log names its lines.
      minify: false,
      sourcemap: "hidden",
      target: "node20",
      lib: { entry, formats: ["es"], fileName: () => REFEREE },
      // By the names that Vite had before 8, which that still takes.
      rollupOptions: { external: ["roomhub"], output: { inlineDynamicImports: true } },
    },
  });
  const [{ output }] = [built].flat() as [Rolldown.RolldownOutput];
  const [{ code, moduleIds, map }] = output;
  const places = map && new SourceMap(JSON.parse(map.toString()));
  return {
    code,
    files: moduleIds.map((id) => normalizePath(id).replace(/\?.*/, "")),
    placeOf(line) {
      // The hub gives no column. This finds the last mapping of the line.
      const found = places?.findEntry(line - 1, code.length);
      if (!found || !("originalSource" in found)) return "";
      return `${normalizePath(relative(root, resolve(root, found.originalSource)))}:${found.originalLine + 1}`;
    },
  };
}
