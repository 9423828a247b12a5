// A match on the page: the clock and the word, what lies over the paper, and the other parts in their places.
import { createChat } from "./chat.js";
import { element, onChange } from "./dom.js";
import { createEasel } from "./easel.js";
import { SECONDS } from "./rules.js";
import { createScores } from "./scores.js";
import { textIn } from "./text.js";

/** A phone's keyboard may cover the page instead of resizing it. The game keeps to what is left. */
function keepAboveKeyboard(screen, view = visualViewport) {
  if (!view) return;
  view.onresize = view.onscroll = () => {
    const isZoomed = view.scale > 1.01;
    screen.style = isZoomed ? "" : `top: ${view.offsetTop}px; height: ${view.height}px`;
  };
}

/** Fills the board, and returns the function that brings it up to date. */
export function createScreen(g) {
  const text = textIn(g.lang);
  g.el.innerHTML = document.getElementById("screen")?.innerHTML ?? "";
  g.el.lang = text.lang;
  /** @type {(selector: string) => any} */
  const part = (name) => g.el.querySelector(name);
  keepAboveKeyboard(part(".screen"));
  Object.assign(part(".scores"), { ariaLabel: text.scores, tabIndex: 0 });
  const showEasel = createEasel(g, part("canvas"), part(".tools"));
  const showScores = createScores(g, part(".scores"));
  const showChat = createChat(g, part(".layout"));
  const nameOf = (word) => word?.[text.lang][0];

  const showClock = onChange((seconds, share, isUrgent) => {
    Object.assign(part(".clock"), { textContent: seconds, style: `--share: ${share}` });
    part(".clock").classList.toggle("urgent", isUrgent);
    if (isUrgent && seconds <= 5) g.sound("click");
  });

  const showTop = onChange((status, word, blanks) => {
    part(".status").textContent = status.filter(Boolean).join(" · ");
    const count = blanks.replaceAll(" ", "").length;
    const length = element("small", { title: text.letters(count) }, count);
    part(".word").replaceChildren(...(word ? [word] : blanks && [element("span", {}, blanks), length]));
  });

  const showNotice = onChange((kind, heading, offers = [], answer = "", lines = []) => {
    const offer = (name, index) => element("button", { onclick: () => g.act("pick", index) }, name);
    part(".notice").className = `notice ${kind}`;
    part(".notice").replaceChildren(
      element("p", {}, heading),
      ...offers.map(offer),
      element("strong", {}, answer),
      element("div", {}, ...lines.map((line) => element("bdi", {}, line))),
    );
    if (offers.length) g.sound("jump");
  });

  const cheer = onChange((guessed) => guessed && g.sound("coin"));

  function showWhatLiesOnPaper(drawer, outOfInk) {
    const { step, until, answer, gained } = g.shared;
    const gains = g.players.filter(({ id }) => id in gained).map(({ id, name }) => `${name} +${gained[id]}`);
    if (step === "draw") showNotice(outOfInk ? "strip" : "none", text.noInk);
    else if (step === "over" && !answer) showNotice("none", "");
    else if (step !== "over" && g.now > until + 2) showNotice("cover", text.waiting);
    else if (answer) showNotice("strip", text.was, [], nameOf(answer), gains.length ? gains : [text.nobody]);
    else if (drawer?.id === g.me.id) showNotice("cover", text.pick, g.me.secret?.offers?.map(nameOf));
    else showNotice("cover", text.picking(drawer?.name ?? "…"), [], drawer?.choices.avatar);
  }

  return () => {
    const { step, until, round, blanks, answer, gained } = g.shared;
    const drawer = g.player(g.shared.drawer);
    const seconds = step === "over" ? 0 : Math.min(Math.max(0, Math.ceil(until - g.now)), SECONDS[step]);
    showClock(seconds, seconds / (SECONDS[step] ?? 1), step === "draw" && seconds <= 10);
    const doing = step === "draw" && drawer && (drawer.id === g.me.id ? text.draw : text.drawing(drawer.name));
    const word = nameOf(answer ?? g.me.secret?.word);
    showTop([text.round(round, g.settings.rounds), doing], word, blanks?.[text.lang] ?? "");
    showWhatLiesOnPaper(drawer, showEasel());
    cheer(Object.keys(gained).length);
    showScores();
    showChat();
  };
}
