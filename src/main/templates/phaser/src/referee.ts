// The hub runs this. Neither it nor the folder referee/ ever reaches a player, so secrets are safe there.
import { Game } from "roomhub";
import { bot } from "./referee/bot.ts";
import { rules } from "./rules.ts";

Game({ ...rules, bot });
