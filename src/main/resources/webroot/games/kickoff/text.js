// What the game puts on the card. The Spanish is model-written.
const en = {
  lang: "en",
  wins: "Wins against people",
  shop: "Shop",
  coins: (count) => `${count} ${count === 1 ? "coin" : "coins"}`,
  tip: "Each goal that you score earns a coin.",
  looks: { star: "Star", panda: "Panda", ghost: "Ghost", crown: "Crown" },
  wear: "Wear",
  worn: "Worn",
  failed: "That did not work. Try again in a moment.",
};

/** @type {typeof en} */
const es = {
  lang: "es",
  wins: "Victorias contra personas",
  shop: "Tienda",
  coins: (count) => `${count} ${count === 1 ? "moneda" : "monedas"}`,
  tip: "Cada gol que marcas te da una moneda.",
  looks: { star: "Estrella", panda: "Panda", ghost: "Fantasma", crown: "Corona" },
  wear: "Usar",
  worn: "En uso",
  failed: "No ha funcionado. Inténtalo en un momento.",
};

/** Any language that the game lacks gets English. */
export const textIn = (lang) => (lang === "es" ? es : en);

/** A label for the card, which picks the language itself. */
export const inBoth = (phrase) => ({ en: phrase(en), es: phrase(es) });
