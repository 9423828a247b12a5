/** Each but English is a file of `languages/`. */
export const LANGUAGES = ["en", "es", "pt", "fr", "de", "nl", "ru", "ja", "ko", "zh"];

/** The language of a tag such as `pt-BR`, `zh_Hans` or `DE`. */
export const languageOf = (tag?: string | null): string | undefined =>
  /^[a-z]{2,3}(?![a-z])/.exec(tag?.toLowerCase() ?? "")?.[0];

/** `named` is the game's or the page's word. With `text` of its own a game may name a language that the SDK lacks. */
export function chooseLanguage(named: string | null | undefined, preferred: readonly string[], text?: object): string {
  const own = languageOf(named);
  return (
    (text && own) || ((own ? [own] : preferred.map(languageOf)).find((lang) => LANGUAGES.includes(`${lang}`)) ?? "en")
  );
}
