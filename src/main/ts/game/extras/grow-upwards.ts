/**
 * When `part` of the card changes its height, what is below it stays where the player was aiming, and what is above
 * gives way. Call `before` and `after` round each drawing.
 */
export function growUpwards(shadow: ShadowRoot, part: string) {
  const find = (selector: string) => shadow.querySelector<HTMLElement>(selector);
  const heightOfPart = () => find(part)?.offsetHeight ?? 0;
  let last: { readonly below: HTMLElement; readonly top: number; readonly height: number; readonly gap: number } | null;
  return {
    before(): void {
      const below = find(".lobby .players");
      const cover = find(".cover") as HTMLElement;
      last = below && {
        below,
        top: below.getBoundingClientRect().top,
        height: heightOfPart(),
        gap: Number.parseFloat(getComputedStyle(cover.firstElementChild as Element).marginBottom),
      };
    },
    after(): void {
      if (!last?.below.isConnected || last.height === heightOfPart()) return;
      (find(".card") as HTMLElement).style.marginBottom = `${last.gap}px`;
      find(".cover")?.scrollBy(0, last.below.getBoundingClientRect().top - last.top);
    },
  };
}
