// A page guards the state with accessors, since a script that is not strict loses an assignment without a word.
// Modules are strict, so here frozen objects throw by themselves, and are quicker to make.
import type { DeepGuard } from "../room/state/read-only.ts";

const roomhubGuard: DeepGuard = (_name, value) => value;
Object.assign(globalThis, { roomhubGuard });
