// The chat, which is also where guesses go. There is one on the card and one beside the drawing.
import { element, onChange } from "./dom.js";
import { knowsWord, LONGEST_LINE } from "./rules.js";
import { textIn } from "./text.js";

const SHOWN_LINES = 60;

/** Adds a chat to `parent`, and returns the function that brings it up to date. */
export function createChat(g, parent) {
  const text = textIn(g.lang);
  const log = element("div", { className: "log", role: "log", ariaLabel: text.chat, tabIndex: 0 });
  const field = element("input", { maxLength: LONGEST_LINE, autocomplete: "off", enterKeyHint: "send" });
  const send = element("button", { ariaLabel: text.send }, "➤");
  const form = element("form", { className: "say" }, field, send);
  log.dataset.tip = text.tip;
  parent.append(log, form);
  let lastNumber = 0;

  function add(kind, ...content) {
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.append(element("p", { className: `line-${kind}` }, ...content));
    if (log.children.length > SHOWN_LINES) log.firstChild.remove();
    if (follows) log.scrollTop = log.scrollHeight;
  }

  function addLine({ number, kind, name, color, text: said }) {
    lastNumber = number;
    if (kind === "got") return add(kind, text.got(name));
    if (kind === "close") return add(kind, text.close(said));
    add(kind, element("bdi", { style: `--color: ${color}` }, name), " ", said);
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    const said = field.value.trim();
    field.value = "";
    if (!said || (await g.act("say", said)).ok) return;
    field.value ||= said;
    add("close", text.notSent);
  };
  // The field keeps the focus, so a phone's keyboard stays open between guesses.
  send.onmousedown = (event) => event.preventDefault();
  new ResizeObserver(() => log.scrollTo(0, log.scrollHeight)).observe(log);

  const startAfresh = onChange(() => {
    lastNumber = 0;
    log.replaceChildren();
  });
  const prompt = onChange((label) => {
    field.placeholder = field.ariaLabel = label;
    // On a phone, whoever draws needs the keyboard's space. With a mouse, a guesser can type at once.
    if (g.shared.drawer === g.me.id) field.blur();
    else if (label === text.guess && matchMedia("(pointer: fine)").matches) field.focus();
  });

  return () => {
    startAfresh(g.room?.code, g.match);
    prompt(knowsWord(g, g.me.id) ? text.whisper : g.shared.step === "draw" ? text.guess : text.say);
    const lines = [...(g.shared.chat ?? []), ...(g.me.secret?.chat ?? [])].filter((line) => line.number > lastNumber);
    lines.sort((a, b) => a.number - b.number).forEach(addLine);
  };
}
