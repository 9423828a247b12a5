// The rules of the shop. A profile is {coins, owned: {panda: true}, look: "panda"}, and only the rules write it.
export const LOOKS = [
  { id: "star", sign: "⭐", price: 1 },
  { id: "panda", sign: "🐼", price: 3 },
  { id: "ghost", sign: "👻", price: 6 },
  { id: "crown", sign: "👑", price: 12 },
];

/** The actions are "buy" and "wear", with a look's id. Wearing null takes it off. */
export function onLobbyAction(g, from, name, id) {
  const look = LOOKS.find((look) => look.id === id);
  const { coins = 0, owned = {} } = g.profile(from);
  if (name === "buy" && look && !owned[id] && coins >= look.price) {
    g.setProfile(from, { coins: coins - look.price, owned: { [id]: true }, look: id });
  } else if (name === "wear" && (id === null || (look && owned[id]))) g.setProfile(from, { look: id });
  else return false;
}

/** A page reads no profile but its own, so the rules pass the looks on. They do so in each step, since a profile can come late. */
export function dress(g) {
  for (const p of g.players) {
    const sign = LOOKS.find(({ id }) => id === g.profile(p.id).look)?.sign ?? "";
    if (sign !== p.sign) g.setPlayer(p.id, { sign });
  }
}
