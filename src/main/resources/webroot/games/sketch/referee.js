import { rules } from "./rules.js";
import { textIn } from "./text.js";

Game(rules(textIn("en")));
