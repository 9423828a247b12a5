import type { ClientOptions, Tickcli } from "./api.ts";
import { createClient } from "./client/client.ts";
import { parseCode } from "./client/code.ts";
import { checkOptions } from "./client/options.ts";
import { browserStore, memoryStore } from "./client/store.ts";
import { replace } from "./state/merge.ts";
import { readOnly } from "./state/read-only.ts";

const tickcli: Tickcli = Object.assign(createClient(browserStore("localStorage"), browserStore("sessionStorage")), {
  create: (options?: ClientOptions) => createClient(memoryStore(), memoryStore(), options),
  replace,
  parseCode,
  checkOptions,
  readOnly,
});

Object.assign(globalThis, { tickcli });
