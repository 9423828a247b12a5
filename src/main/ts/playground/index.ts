// The playground's page: the screens on the left, the inspector on the right.
import { part, setText } from "./dom.ts";
import { ProfilePanel } from "./inspector/profile-panel.ts";
import { StatePanel } from "./inspector/state-panel.ts";
import { drawTraffic } from "./inspector/traffic.ts";
import { drawPhoneInvite } from "./phone.ts";
import { ScreenGrid } from "./screen-grid.ts";
import { watchStatus } from "./status.ts";

const DRAW_MS = 200;

function open(game: string): ScreenGrid {
  const grid = new ScreenGrid(game);
  const state = new StatePanel();
  const profile = new ProfilePanel();
  const add = part<HTMLButtonElement>("add");
  document.title = `${game} · Roomhub playground`;
  setText(part("game"), game);

  add.onclick = () => grid.add();
  part("add-bot").onclick = () => grid.changeBots(1);
  part("remove-bot").onclick = () => grid.changeBots(-1);
  part("new-room").onclick = () => grid.newRoom(false);
  // A control that kept the focus would take the game's keys. Someone who came by keyboard keeps their place.
  addEventListener("click", ({ target, detail }) => {
    const inUse =
      (target as Element).closest("select,label,[popover],[popovertarget]") || getSelection()?.type === "Range";
    if (detail && !inUse) grid.selected?.takeKeys();
  });
  part("screens").onchange = () => grid.selected?.takeKeys();
  // A click inside a frame does not reach this page, so it would leave the invitation open.
  addEventListener("blur", () => part("invitation").togglePopover(false));
  addEventListener("pagehide", () => grid.leave());
  addEventListener("pageshow", ({ persisted }) => persisted && grid.newRoom(false));
  document.addEventListener("visibilitychange", () => grid.draw());

  setInterval(() => {
    const { selected, referee } = grid;
    grid.draw();
    grid.log.draw();
    add.disabled = grid.full;
    part<HTMLButtonElement>("add-bot").disabled = !grid.takesBot;
    part("remove-bot").hidden = !grid.hasAddedBot;
    setText(part("code"), grid.code || "…");
    part("refereed").hidden = !referee.status && !grid.rooms[0]?.refereed;
    part("console-panel").hidden = !referee.status;
    grid.errors.drawProblem(referee.status);
    state.draw(selected, referee);
    profile.draw(selected);
    if (!selected) return;
    drawTraffic(selected.meter.rates());
    const { corrections, room } = selected;
    part("corrections-panel").hidden = !corrections.total && !Object.keys(room?.spec.input ?? {}).length;
    corrections.draw((id) => room?.players.find((player) => player.id === id)?.name ?? id);
  }, DRAW_MS);
  return grid;
}

let grid: ScreenGrid | undefined;
let loaded: string | undefined;
let headers: string | undefined;
watchStatus(new URL(".", location.href), (status) => {
  setText(part("watching"), status ? "Reloads when you save" : "The hub does not answer");
  part("watching").classList.toggle("bad", !status);
  if (!status) return;
  headers ??= status.headers;
  // This page is isolated as its screens are, which only a new load can change.
  if (status.headers !== headers) return location.reload();
  grid ??= open(status.name);
  drawPhoneInvite(status.phoneUrls, grid.code);
  if (status.stamp !== loaded) grid.newRoom(true);
  loaded = status.stamp;
});
