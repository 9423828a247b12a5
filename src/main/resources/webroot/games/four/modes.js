// Single games and cups are played in different rooms. The leader's link takes everyone from one to the other.
import { identity, rules } from "./rules.js";

const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";
const newCode = () => Array.from({ length: 6 }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join("");

export function offerOtherMode(cup) {
  const [footer, link] = [document.getElementsByTagName("footer")[0], document.links[0]];
  if (cup) Object.assign(link, { href: "./", textContent: "Back to single games" });
  const go = (code) => location.replace(`${link.href}${cup ? "?" : "&"}room=${code}`);

  /** The leader makes the new room before leaving this one, and so leads there too. */
  async function lead(room) {
    const { title, multiplayer } = rules(!cup);
    const code = newCode();
    room.me.set({ goesTo: code });
    tickcli.configure({ about: { title, link: link.href } });
    try {
      const next = await tickcli.join({ spec: { ...identity(!cup), ...multiplayer }, code });
      await next.setPrivate(room.isPrivate);
      go(code);
    } catch {
      room.me.set({ goesTo: "" });
      link.textContent = "That did not work. Try again";
    }
  }

  tickcli.on("room", (room) => {
    let leaderId;
    const show = () => {
      leaderId = room.leaderId;
      // A stray tap on the link must not end a match or a cup.
      footer.hidden = !room.closed && (room.started || !!room.cup?.nextAt || !room.isLeader);
    };
    show();
    room.on("change", show);
    room.on("leave", ({ id, goesTo }) => id === leaderId && goesTo && go(goesTo));
    link.onclick = (event) => {
      if (room.closed) return;
      event.preventDefault();
      if (!room.me.goesTo && room.spec.cup === cup) lead(room);
    };
  });
}
