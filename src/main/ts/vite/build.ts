import { join, relative, resolve } from "node:path";
import type { BuildEnvironmentOptions, Plugin, ResolvedConfig } from "vite";
import { Advice } from "./advice.ts";
import { Project, type ProjectOptions } from "./project.ts";
import { bundleReferee, REFEREE } from "./referee-bundle.ts";

function refuseSecret(project: Project, id: string): void {
  const file = id.replace(/\?.*/, "");
  if (!project.isSecret(file)) return;
  throw new Advice(`The page uses ${relative(project.root, file)}, which only the referee may: players could read it.`);
}

function secretsGuard(project: () => Project): Plugin {
  return { name: "roomhub:secrets", load: { order: "pre", handler: (id) => refuseSecret(project(), id) } };
}

/** A file that a style sheet or `new URL` names passes through no `load` hook, but this is asked about it. */
function guardedInlineLimit(project: Project, limit: BuildEnvironmentOptions["assetsInlineLimit"]) {
  return (file: string, content: Buffer) => {
    refuseSecret(project, file);
    if (typeof limit === "function") return limit(file, content);
    return limit === undefined ? undefined : content.length < limit;
  };
}

/** `vite build` writes the page and its referee into dist/NAME/. */
export function buildPlugin(options: ProjectOptions): Plugin {
  let project: Project;
  let config: ResolvedConfig;
  let isWritten = false;
  const guard = secretsGuard(() => project);
  return {
    name: "roomhub:build",
    apply: (_, { command, isSsrBuild }) => command === "build" && !isSsrBuild,
    applyToEnvironment: (environment) => environment.config.consumer === "client",
    config(given) {
      project = new Project(given, options);
      return {
        base: given.base ?? "./",
        worker: { plugins: () => [guard] },
        build: {
          outDir: join(given.build?.outDir ?? "dist", project.name),
          assetsInlineLimit: guardedInlineLimit(project, given.build?.assetsInlineLimit),
        },
      };
    },
    configResolved(resolved) {
      config = resolved;
    },
    load: guard.load,
    async buildStart() {
      if (!project.referee) return;
      const { code, files } = await bundleReferee(project.referee, config);
      for (const file of files) this.addWatchFile(file);
      this.emitFile({ type: "asset", fileName: REFEREE, source: code });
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
