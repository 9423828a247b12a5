// The playground's page: the screens on the left, the inspector on the right.
import { part, setText } from "./dom.ts";
import { StateView } from "./inspector/state.ts";
import { drawTraffic } from "./inspector/traffic.ts";
import { drawPhoneInvite } from "./phone.ts";
import { watchStatus } from "./status.ts";
import { Table } from "./table.ts";

const DRAW_MS = 200;

function open(game: string): Table {
  const table = new Table(game);
  const state = new StateView(part("state"));
  const add = part<HTMLButtonElement>("add");
  document.title = `${game} · Roomhub playground`;
  setText(part("game"), game);

  add.onclick = () => table.add();
  part("new-room").onclick = () => table.newRoom(false);
  // A control that kept the focus would take the game's keys. Someone who came by keyboard keeps their place.
  addEventListener("click", ({ target, detail }) => {
    const inUse =
      (target as Element).closest("select,label,[popover],[popovertarget]") || getSelection()?.type === "Range";
    if (detail && !inUse) table.selected?.takeKeys();
  });
  part("screens").onchange = () => table.selected?.takeKeys();
  // A click inside a frame does not reach this page, so it would leave the invitation open.
  addEventListener("blur", () => part("invitation").togglePopover(false));
  addEventListener("pagehide", () => table.leave());
  addEventListener("pageshow", ({ persisted }) => persisted && table.newRoom(false));
  document.addEventListener("visibilitychange", () => table.draw());

  setInterval(() => {
    const { selected } = table;
    table.draw();
    table.log.draw();
    add.disabled = table.full;
    setText(part("code"), table.code || "…");
    setText(part("viewer"), `as screen ${selected?.number} has it`);
    state.draw(selected?.room);
    if (selected) drawTraffic(selected.meter.rates());
  }, DRAW_MS);
  return table;
}

let table: Table | undefined;
let loaded: string | undefined;
watchStatus(new URL(".", location.href), (status) => {
  setText(part("watching"), status ? "Reloads when you save" : "The hub does not answer");
  part("watching").classList.toggle("bad", !status);
  if (!status) return;
  table ??= open(status.name);
  drawPhoneInvite(status.phoneUrls, table.code);
  if (status.stamp !== loaded) table.newRoom(true);
  loaded = status.stamp;
});
