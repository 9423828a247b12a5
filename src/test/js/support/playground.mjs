// The commands `new` and `dev`, and the parts of the playground's page.
import { spawnSync } from "node:child_process";
import { program, QUICK_START } from "../../../../tools/harness/hub.mjs";
import { until } from "./play.mjs";

export const roomhub = (...args) => spawnSync("java", [...QUICK_START, ...program(), ...args], { encoding: "utf8" });

export const screen = (page, number) => page.getByRole("region", { name: `Screen ${number}` });
export const panel = (page, name) => page.getByRole("region", { name });
export const press = (page, number, name) => screen(page, number).getByRole("button", { name }).click();
export const badge = (page, number, text) => screen(page, number).getByText(text, { exact: true }).first();

/** The screens' frames, once that many are together in a room other than `old`. */
export async function seated(page, count, old) {
  const together = ([count, old]) => {
    const rooms = Array.from(window, (frame) => frame.tickcli?.room);
    return rooms.length === count && rooms.every((room) => room?.players.length === count && room.code !== old);
  };
  await until(page, together, [count, old]);
  return page.mainFrame().childFrames();
}
