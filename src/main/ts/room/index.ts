import { browserStore, memoryStore } from "../common/store.ts";
import type { ClientOptions, Tickcli } from "./api.ts";
import { createClient } from "./client/client.ts";
import { parseCode } from "./client/code.ts";
import { checkOptions } from "./options/check.ts";
import { replace } from "./state/merge.ts";
import { readOnly } from "./state/read-only.ts";

const storage = { browser: browserStore("localStorage"), frame: browserStore("sessionStorage") };

const tickcli: Tickcli = Object.assign(createClient(storage.browser, storage.frame), {
  storage,
  create: (options?: ClientOptions) => createClient(memoryStore(), memoryStore(), options),
  replace,
  parseCode,
  checkOptions,
  readOnly,
});

Object.assign(globalThis, { tickcli });
