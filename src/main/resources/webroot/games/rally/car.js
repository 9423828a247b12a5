// How a car starts, drives and is timed, with a person or a bot at the wheel.
import { distance, GATES, isBeyond, LINE, nextGate, ROAD, road } from "./track.js";

export const BOOST_EVERY = 3;
/** `reload` counts down from the start of a boost. */
export const isBoosting = (car) => car.reload > BOOST_EVERY - 0.7;

/** Puts a car on a grid behind the start line, or a latecomer's behind the last car's last gate. */
export function lineUp(g, { id }) {
  const placed = g.players.filter((p) => p.x);
  const gate = placed.length ? Math.max(0, Math.min(...placed.map((p) => p.gate)) - 1) : 0;
  const place = g.players.findIndex((p) => p.id === id);
  const laps = gate / GATES - 0.012 - 0.016 * Math.floor(place / 2);
  const [here, there] = [laps, laps + 0.01].map((at) => road(at, place % 2 ? 28 : -28));
  g.setPlayer(id, { ...here, angle: Math.atan2(there.y - here.y, there.x - here.x), gate }, { snap: true });
}

/** One input's worth of driving. The boost goes by inputs too, so a page gains nothing by holding them back. */
export function drive(g, car, dt) {
  const stick = car.input;
  const reload = stick.boost && !car.reload ? BOOST_EVERY : car.reload - dt;
  // A diagonal is no faster, whatever a page sends.
  const gas = Math.min(1, Math.hypot(stick.x, stick.y));
  const off = Math.atan2(stick.y, stick.x) - car.angle;
  const angle = car.angle + Math.atan2(Math.sin(off), Math.cos(off)) * gas * 7 * dt;
  const onRoad = LINE.some((point) => distance(point, car) < ROAD);
  const speed = (isBoosting({ reload }) ? 850 : 470 * gas) * (onRoad ? 1 : 0.45);
  // The velocity only follows the nose, which is what makes a car slide.
  const vx = car.vx + (Math.cos(angle) * speed - car.vx) * 3.5 * dt;
  const vy = car.vy + (Math.sin(angle) * speed - car.vy) * 3.5 * dt;
  const spot = { x: car.x + vx * dt, y: car.y + vy * dt };
  return { ...spot, angle, vx, vy, reload, ...passGate(g, car, spot) };
}

/**
 * Only the next gate counts. In `move`, each input has a step of `g.now` to itself, however late it comes and whatever
 * comes with it, so no lap is timed shorter than it was driven.
 */
function passGate(g, car, spot) {
  if (distance(spot, nextGate(car)) > 2 * ROAD || !isBeyond(spot, car.gate)) return {};
  const gate = car.gate + 1;
  // A car that comes to a gate from the side or from beyond it races on, but this lap is not timed.
  if (isBeyond(car, car.gate)) return { gate, lapFrom: 0 };
  if (car.gate % GATES) return { gate };
  const hundredths = Math.ceil((g.now - car.lapFrom) * 100 - 0.001);
  return { gate, lapFrom: g.now, lap: car.lapFrom ? hundredths / 100 : 0 };
}
