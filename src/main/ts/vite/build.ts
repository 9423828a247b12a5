import { join, relative, resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { BuildEnvironmentOptions, Plugin, ResolvedConfig } from "vite";
import type { Advice } from "./advice.ts";
import { Project, type ProjectOptions } from "./project.ts";
import { bundleReferee, REFEREE } from "./referee-bundle.ts";

/** The oldest browsers that Roomhub runs in, as Vite names them. The build fills it in. */
declare const BROWSER_TARGET: string[];

type Guard = (id: string) => void;

/** A file that a style sheet or `new URL` names passes through no `load` hook, but this is asked about it. */
function guardedInlineLimit(guard: Guard, limit: BuildEnvironmentOptions["assetsInlineLimit"]) {
  return (file: string, content: Buffer) => {
    guard(file);
    if (typeof limit === "function") return limit(file, content);
    return limit === undefined ? undefined : content.length < limit;
  };
}

/** `vite build` writes the page and its referee into dist/NAME/. */
export function buildPlugin(options: ProjectOptions): Plugin {
  let project: Project;
  let config: ResolvedConfig;
  let isWritten = false;
  let leak: Advice | undefined;
  const guard: Guard = (id) => {
    const found = project.leakIn(id);
    leak ??= found;
    if (found) throw found;
  };
  const load = { order: "pre", handler: guard } as const;
  return {
    name: "roomhub:build",
    apply: (_, { command, isSsrBuild }) => command === "build" && !isSsrBuild,
    applyToEnvironment: (environment) => environment.config.consumer === "client",
    config(given) {
      project = new Project(given, options);
      return {
        base: given.base ?? "./",
        worker: { plugins: () => [{ name: "roomhub:secrets", load }] },
        build: {
          target: given.build?.target === undefined ? BROWSER_TARGET : undefined,
          outDir: join(given.build?.outDir ?? "dist", project.name),
          assetsInlineLimit: guardedInlineLimit(guard, given.build?.assetsInlineLimit),
        },
      };
    },
    configResolved(resolved) {
      config = resolved;
    },
    load,
    async buildStart() {
      leak = undefined;
      if (!project.referee) return;
      const { code, files } = await bundleReferee(project.referee, config);
      for (const file of files) this.addWatchFile(file);
      this.emitFile({ type: "asset", fileName: REFEREE, source: code });
    },
    // Vite takes an asset that was refused for a missing one, and would only warn.
    renderStart() {
      if (leak) throw leak;
    },
    writeBundle() {
      isWritten = true;
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      if (!isWritten) return;
      const games = relative(".", resolve(config.root, config.build.outDir, "..")) || ".";
      config.logger.info(`A hub that is started with --games ${games} serves this at /games/${project.name}/`);
    },
  };
}

/** `vite preview` serves all that was built, which a hub would not. */
export const previewPlugin = (): Plugin => ({
  name: "roomhub:preview",
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ url = "" }, response, next) =>
      unescapeUrl(url).toLowerCase().includes(REFEREE) ? response.writeHead(403).end() : next(),
    );
  },
});
