import { rules } from "./rules.js";

Game(rules(false));
Game(rules(true));
