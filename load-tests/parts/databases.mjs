import { join } from "node:path";
import { tempFolder } from "../../tools/harness/hub.mjs";
import { startPostgres } from "../../tools/harness/postgres.mjs";

/** Each makes an empty one that syncs its commits to disk. Call `url` once. */
export const DATABASES = {
  sqlite: () => ({ url: () => `jdbc:sqlite:${join(tempFolder(), "roomhub.db")}`, stop() {} }),
  postgresql: () => startPostgres({ fsync: true }),
};

/** What `measure(url)` gives on each, by name. */
export async function onEachDatabase(measure) {
  const runs = {};
  for (const [name, open] of Object.entries(DATABASES)) {
    const database = await open();
    runs[name] = await measure(database.url());
    await database.stop();
  }
  return runs;
}
