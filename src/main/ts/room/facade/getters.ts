import { refuseAssignment } from "../state/read-only.ts";

/** Gives an object read-only properties that are always up to date. */
export function withGetters<Base extends object, Live>(base: Base, getters: { [K in keyof Live]: () => Live[K] }) {
  for (const [name, get] of Object.entries<() => unknown>(getters)) {
    Object.defineProperty(base, name, { get, set: () => refuseAssignment(name), enumerable: true });
  }
  return base as Base & Readonly<Live>;
}
