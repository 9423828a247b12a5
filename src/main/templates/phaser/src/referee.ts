// The hub runs this, and shows no player this file or the folder referee/, so secrets are safe there.
import { Game } from "roomhub";
import { bot } from "./referee/bot.ts";
import { rules } from "./rules.ts";

Game({ ...rules, bot });
