/** Where to steer in Tag: the star; but a runner who was caught on the way has to pass that on first. */
export const star = () => {
  const { shared, players, me } = tickcli.room;
  return (shared.it === me.id && players.find((player) => player !== me)) || shared.star;
};
