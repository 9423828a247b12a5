// Each word is "English=Spanish". The first name on each side is shown, and all of them count as a right guess.
// The Spanish is model-written.
const LISTS = {
  animals: `cat=gato, dog=perro, fish=pez/pescado, bird=pájaro/ave, horse=caballo, cow=vaca, pig=cerdo/chancho/puerco,
    sheep=oveja, rabbit/bunny=conejo, mouse=ratón, lion=león, elephant=elefante, giraffe=jirafa, zebra=cebra,
    monkey=mono/chango, snake=serpiente/culebra, turtle/tortoise=tortuga, frog=rana, shark=tiburón, whale=ballena,
    octopus=pulpo, crab=cangrejo, jellyfish=medusa, penguin=pingüino, owl=búho/lechuza, duck=pato, bat=murciélago,
    spider=araña, bee=abeja, butterfly=mariposa, snail=caracol, camel=camello, kangaroo=canguro, hedgehog=erizo,
    crocodile/alligator=cocodrilo, dinosaur=dinosaurio, dragon=dragón, unicorn=unicornio, flamingo=flamenco`,
  food: `apple=manzana, banana=plátano/banano, pear=pera, grapes/grape=uvas/uva, cherry/cherries=cereza/cerezas,
    strawberry=fresa/frutilla, pineapple=piña/ananá, watermelon=sandía, lemon=limón, coconut=coco, avocado=aguacate/palta,
    carrot=zanahoria, corn=maíz/elote/choclo, mushroom=champiñón/seta/hongo, pumpkin=calabaza, onion=cebolla,
    tomato=tomate/jitomate, broccoli=brócoli, bread=pan, cheese=queso, egg=huevo, pizza=pizza, taco=taco, soup=sopa,
    burger/hamburger=hamburguesa, sausage=salchicha, spaghetti=espagueti/espaguetis, sandwich=sándwich/bocadillo,
    cake=pastel/tarta/torta, cookie/biscuit=galleta, ice cream=helado, popcorn=palomitas/pochoclo, coffee=café, milk=leche,
    chocolate=chocolate, honey=miel, lollipop=piruleta/paleta/chupetín, doughnut/donut=dona/dónut/rosquilla`,
  things: `chair=silla, bed=cama, lamp=lámpara, door=puerta, key=llave, clock/watch=reloj, book=libro, pencil=lápiz,
    scissors=tijeras/tijera, glasses=gafas/lentes/anteojos, umbrella=paraguas, hat=sombrero, shoe=zapato, crown=corona,
    sock=calcetín/media, guitar=guitarra, drum=tambor, piano=piano, camera=cámara, phone/telephone=teléfono/móvil/celular,
    candle=vela, ladder=escalera, hammer=martillo, broom=escoba, fork=tenedor, spoon=cuchara, bottle=botella, ring=anillo,
    mirror=espejo, balloon=globo, gift/present=regalo, robot=robot, sword=espada, magnet=imán, backpack=mochila,
    bathtub/bath=bañera/tina, envelope=sobre, light bulb/bulb=bombilla/foco, anchor=ancla, dice/die=dado/dados`,
  outdoors: `sun=sol, moon=luna, star=estrella, cloud=nube, rain=lluvia, rainbow=arcoíris, lightning=rayo/relámpago,
    tree=árbol, flower=flor, cactus=cactus, mountain=montaña, volcano=volcán, island=isla, beach=playa, river=río,
    waterfall=cascada/catarata, bridge=puente, house=casa, castle=castillo, lighthouse=faro, windmill=molino,
    pyramid=pirámide, igloo=iglú, tent=carpa/tienda, campfire/fire=fogata/hoguera/fuego, swing=columpio, flag=bandera,
    kite=cometa/papalote/barrilete, car=coche/carro/auto, bicycle/bike=bicicleta/bici, train=tren, boat/ship=barco/bote,
    plane/airplane/aeroplane=avión, rocket=cohete, helicopter=helicóptero, submarine=submarino, tractor=tractor,
    ghost=fantasma, pirate=pirata, mermaid=sirena`,
};

function parse(entry) {
  const [en, es] = entry.split("=").map((names) => names.trim().split("/"));
  return { en, es };
}

export const LIST_NAMES = ["all", ...Object.keys(LISTS)];
export const wordsIn = (list) => (LISTS[list] ?? Object.values(LISTS).join()).split(",").map(parse);

/** The words of a text, without case, accents or punctuation. */
const partsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/\p{L}+/gu) ?? [];

const ARTICLES = ["a", "an", "the", "el", "la", "los", "las", "un", "una"];

/** Whether that many typos turn one text into the other. Two letters that have changed places are one. */
function isWithin(typos, a, b) {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithin(typos, a.slice(1), b.slice(1));
  const mends = [a.slice(1), b[0] + a, b[0] + a.slice(1), a[1] + a[0] + a.slice(2)];
  return typos > 0 && mends.some((mended) => isWithin(typos - 1, mended, b));
}

/** "right" in either language; "close" for whatever would give the word away; else "wrong". */
export function judge(guess, word) {
  const parts = partsOf(guess);
  const whole = parts.join("");
  const bare = ARTICLES.includes(parts[0] ?? "") ? parts.slice(1).join("") : whole;
  const names = [...word.en, ...word.es].map((name) => partsOf(name).join(""));
  if (names.includes(whole) || names.includes(bare)) return "right";
  // In a sentence, some short word is always one letter away from a short name.
  const isClose = (name) =>
    whole.includes(name) ||
    [whole, bare, ...(name.length > 4 ? parts : [])].some((text) => isWithin(name.length > 6 ? 2 : 1, text, name));
  return names.some(isClose) ? "close" : "wrong";
}

/** A blank for each letter, in each language. Hints give the first letter, and of a long word then the middle one. */
export function blanks(word, hints) {
  const blanksFor = ([name]) => {
    const given = [0, name.length >> 1].slice(0, Math.min(hints, (name.length - 1) / 3));
    return [...name].map((letter, index) => (letter === " " || given.includes(index) ? letter : "_")).join("");
  };
  return { en: blanksFor(word.en), es: blanksFor(word.es) };
}
