import type { Room } from "../../room/api.ts";
import { roomInAddress } from "../invites/address.ts";

/** Seconds by which two rooms' clocks may differ and still count as one. */
const CLOCK_SLACK = 1;

/** The game's variables may hold times, so a room whose clock is behind is played on a fresh page. */
export function reloadIfBehind(room: Room, playedUntil: number): void {
  const isBehind = !room.local && room.now + CLOCK_SLACK < playedUntil;
  if (isBehind && roomInAddress() === `?room=${room.code}`) location.reload();
}
