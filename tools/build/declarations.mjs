// The two api.ts files hold nothing but types, so they are the declarations, once their import is renamed.
import { readFile } from "node:fs/promises";
import { isolatedDeclarationSync } from "rolldown/experimental";

/** The declarations of the modules "roomhub/room" and "roomhub". The second finds the first as `roomModule`. */
export async function declarations(roomModule) {
  const [room, game] = await Promise.all(
    ["room", "game"].map((name) => readFile(`src/main/ts/${name}/api.ts`, "utf8")),
  );
  return {
    room: `${room}\nexport const tickcli: Tickcli;\n`,
    game: `${game.replace('"../room/api.ts"', `"${roomModule}"`)}
export * from "${roomModule}";
export const Game: GameFunction;
`,
  };
}

/** Those of another entry point of the package. Its exports must state their types, by way of the two api.ts alone. */
export function declarationsOf(file, text) {
  const { code, errors } = isolatedDeclarationSync(file, text);
  if (errors.length) throw new Error(errors.map(({ message, codeframe }) => codeframe ?? message).join("\n"));
  return code.replace(/"\.\.\/(room|game)\/api\.ts"/g, '"./$1.mjs"');
}

/** All of it in one file, with the globals, for a game folder that installs nothing. */
export async function standaloneDeclarations() {
  const { room, game } = await declarations("roomhub/room");
  const ambient = (name, text) =>
    `declare module "${name}" {\n${text.replace(/^declare /gm, "").replace(/^(?=.)/gm, "  ")}}\n`;
  return `// Tells an editor about Game, g and tickcli. The game runs without this file.
declare var Game: import("roomhub").GameFunction;
declare var tickcli: import("roomhub").Tickcli;

${ambient("roomhub", game)}
${ambient("roomhub/room", room)}`;
}
