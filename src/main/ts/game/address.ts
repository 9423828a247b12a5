/** `address` with `?room=code`, or without it for an empty code. The rest stays exactly as it was written. */
export function withRoom(address: string | URL, code: string): string {
  const url = new URL(address);
  const others = url.search
    .slice(1)
    .split("&")
    .filter((part) => part && part.split("=")[0] !== "room");
  url.search = (code ? [...others, `room=${code}`] : others).join("&");
  return url.href;
}

export function codeInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("room") || undefined;
}

export function showInAddress(code: string): void {
  try {
    history.replaceState(history.state, "", withRoom(location.href, code));
  } catch {
    // A sandboxed frame may not change its address. The card still shows the invite link.
  }
}
