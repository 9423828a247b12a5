import { until } from "./play.mjs";

/** Where to steer in Tag: the star; but a runner who was caught on the way has to pass that on first. */
export const star = () => {
  const { shared, players, me } = tickcli.room;
  return (shared.it === me.id && players.find((player) => player !== me)) || shared.star;
};

/** Has the host draw lots for who is it, until they fall on that page. */
export function drawLots(host, page) {
  const fallsOn = (id) => {
    const { shared } = tickcli.room;
    if (shared.it !== id) shared.set({ it: null });
    return shared.it === id;
  };
  return until(host, fallsOn, page.id);
}
