// The measures that the rules and the bots share. Team 0 defends the goal at x = 0.
export const [W, H, MOUTH, NET] = [840, 480, 85, 36];
/** The radius of a player and of the ball. */
export const [R, BALL] = [19, 12];
