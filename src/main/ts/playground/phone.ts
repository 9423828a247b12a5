import { renderSVG } from "uqr";
import { part, setText } from "./dom.ts";

/** The invitation for a real phone. A machine on several networks has an address in each. */
export function drawPhoneInvite(urls: readonly string[], code: string): void {
  const choice = part<HTMLSelectElement>("network");
  if (`${urls}` !== `${[...choice.options].map(({ value }) => value)}`) {
    choice.replaceChildren(...urls.map((url) => new Option(new URL(url).host, url)));
  }
  part("unreachable").hidden = urls.length > 0;
  part("reachable").hidden = urls.length === 0;
  choice.hidden = urls.length < 2;
  const link = `${choice.value}games/dev/?room=${code}&follow`;
  if (!urls.length || part("link").textContent === link) return;
  setText(part("link"), link);
  part<HTMLImageElement>("qr").src = `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3 }))}`;
}
