// The shop on the card. It only shows the profile and asks; looks.js decides.
import { LOOKS } from "./looks.js";
import { textIn } from "./text.js";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function fillShop(g, slot) {
  const text = textIn(g.lang);
  // On a small screen the slot is far down the card, so a button at the top leads there.
  const shortcut = add(slot, "button", { className: "to-shop", ariaLabel: text.shop });
  shortcut.onclick = () => shop.scrollIntoView({ block: "center", behavior: "smooth" });
  const shop = add(slot, "section", { className: "shop", lang: text.lang, ariaLabel: text.shop });
  const purse = add(add(shop, "h2", { textContent: `${text.shop} ` }), "output");
  const buttons = LOOKS.map(({ id, sign }) => {
    const button = add(shop, "button", { onclick: () => choose(id) });
    add(button, "span", { textContent: sign, role: "img", ariaLabel: text.looks[id] });
    return { button, caption: add(button, "small") };
  });
  const note = add(shop, "p", { textContent: text.tip, role: "status" });

  async function choose(id) {
    const { owned, look } = g.profile(g.me.id);
    const { ok } = await (owned?.[id] ? g.act("wear", id === look ? null : id) : g.act("buy", id));
    note.textContent = ok ? text.tip : text.failed;
  }

  // `frame` is not called before the first match. A profile is a new object after each change.
  let shown;
  function show() {
    requestAnimationFrame(show);
    const profile = g.profile(g.me.id);
    if (profile === shown) return;
    shown = profile;
    const { coins = 0, owned = {}, look } = profile;
    shortcut.textContent = `🛒 ${coins}`;
    purse.textContent = text.coins(coins);
    for (const [index, { id, price }] of LOOKS.entries()) {
      const { button, caption } = buttons[index];
      caption.textContent = id === look ? text.worn : owned[id] ? text.wear : text.coins(price);
      Object.assign(button, { disabled: !owned[id] && coins < price, ariaPressed: owned[id] && `${id === look}` });
    }
  }
  show();
}
