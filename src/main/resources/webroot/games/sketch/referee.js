import { rules } from "./rules.js";

Game(rules);
