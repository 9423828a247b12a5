import { join } from "node:path";
import { tempFolder } from "../../tools/harness/hub.mjs";
import { startPostgres } from "../../tools/harness/postgres.mjs";

/** Each makes an empty one that syncs its commits to disk. Call `url` once. */
export const DATABASES = {
  sqlite: () => ({ url: () => `jdbc:sqlite:${join(tempFolder(), "roomhub.db")}`, stop() {} }),
  postgresql: () => startPostgres({ fsync: true }),
};
