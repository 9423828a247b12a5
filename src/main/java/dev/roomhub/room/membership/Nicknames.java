package dev.roomhub.room.membership;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Names for bots and for players who gave none, so that the rooms in a list can be told apart. */
final class Nicknames {
  /** The lists' lengths share no factor, so counting on visits every pair. */
  private record Style(List<String> names) {
    Style(String order, String traits, String animals) {
      this(pairs(order, List.of(traits.split(" ")), List.of(animals.split(" "))));
    }

    private static List<String> pairs(String order, List<String> traits, List<String> animals) {
      return IntStream.range(0, traits.size() * animals.size())
          .mapToObj(
              index ->
                  order
                      .replace("TRAIT", traits.get(index % traits.size()))
                      .replace("ANIMAL", animals.get(index % animals.size())))
          .toList();
    }

    String name(long index) {
      return names.get(Math.floorMod(index, names.size()));
    }
  }

  private static final Style ENGLISH =
      new Style(
          "TRAIT ANIMAL",
          "Brave Calm Clever Cosy Daring Eager Fuzzy Gentle Happy Jolly Keen"
              + " Lucky Merry Mighty Nimble Perky Proud Quick Quiet Sly Sunny Swift Wild"
              + " Witty",
          "Badger Bear Crab Crow Falcon Fox Frog Gecko Hare Heron Koala Lemur"
              + " Llama Lynx Mole Moose Newt Otter Owl Panda Puffin Seal Tiger Wolf Yak");

  /**
   * Model-written. Within a language all animals have one gender, so that every trait agrees with
   * each.
   */
  private static final Map<String, Style> BY_LANGUAGE =
      Map.of(
          "es",
              new Style(
                  "ANIMAL TRAIT",
                  "Alegre Amable Astuto Audaz Curioso Dormilón Feliz Genial Listo Noble"
                      + " Pícaro Risueño Sabio Sereno Valiente Veloz",
                  "Búho Castor Conejo Cuervo Delfín Erizo Gato Halcón Koala Lince Lobo"
                      + " Mapache Oso Panda Tejón Tigre Tucán"),
          "pt",
              new Style(
                  "ANIMAL TRAIT",
                  "Alegre Amigo Astuto Audaz Calmo Curioso Esperto Feliz Gentil Ligeiro"
                      + " Nobre Risonho Sábio Sortudo Valente Veloz",
                  "Castor Coala Coelho Corvo Falcão Gato Golfinho Jacaré Lince Lobo"
                      + " Ouriço Panda Pinguim Tatu Tigre Tucano Urso"),
          "fr",
              new Style(
                  "ANIMAL TRAIT",
                  "agile aimable audacieux calme chanceux curieux espiègle fier futé"
                      + " joyeux malin rapide rêveur rusé sage vaillant",
                  "Castor Chat Corbeau Dauphin Faucon Hérisson Héron Hibou Koala Lama"
                      + " Lièvre Loup Lynx Ours Panda Renard Tigre"),
          "de",
              new Style(
                  "TRAIT ANIMAL",
                  "Bunter Cleverer Feiner Flinker Frecher Froher Heiterer Kluger Kühner"
                      + " Leiser Munterer Mutiger Sanfter Schlauer Stolzer Wilder",
                  "Adler Bär Biber Dachs Elch Falke Frosch Fuchs Hase Igel Koala Luchs"
                      + " Otter Panda Rabe Tiger Wolf"),
          "nl",
              new Style(
                  "TRAIT ANIMAL",
                  "Blije Dappere Felle Fiere Handige Kalme Knappe Lieve Slimme Sluwe"
                      + " Snelle Stille Stoere Vrolijke Wijze Wilde",
                  "Beer Bever Das Egel Eland Haas Kikker Koala Lynx Mol Otter Panda Raaf"
                      + " Tijger Uil Valk Vos"),
          "ru",
              new Style(
                  "TRAIT ANIMAL",
                  "Бодрый Быстрый Весёлый Гордый Добрый Зоркий Ловкий Могучий Мудрый"
                      + " Отважный Пушистый Смелый Тихий Умный Хитрый Шустрый",
                  "Барсук Бобр Волк Ворон Дельфин Енот Ёж Заяц Кот Лис Лось Медведь"
                      + " Пингвин Сокол Тигр Тюлень Филин"),
          "ja",
              new Style(
                  "TRAITANIMAL",
                  "元気な 陽気な 勇敢な 静かな 愉快な 気ままな のんきな おしゃれな すばやい かしこい やさしい たくましい ねむたい 小さな 大きな" + " 幸運な",
                  "イルカ ウサギ オオカミ カエル カワウソ キツネ クマ コアラ タヌキ トラ ネコ ハヤブサ パンダ フクロウ ペンギン ラッコ リス"),
          "ko",
              new Style(
                  "TRAIT ANIMAL",
                  "용감한 씩씩한 명랑한 영리한 날쌘 조용한 다정한 행복한 느긋한 귀여운 당당한 슬기로운 튼튼한 재빠른 유쾌한 졸린",
                  "개구리 고래 고양이 곰 너구리 늑대 다람쥐 돌고래 물개 부엉이 사슴 수달 여우 토끼 판다 펭귄 호랑이"),
          "zh",
              new Style(
                  "TRAIT的ANIMAL",
                  "勇敢 快乐 聪明 机灵 安静 温柔 幸运 敏捷 活泼 好奇 淡定 可爱 威武 潇洒 悠闲 调皮",
                  "熊猫 老虎 狐狸 兔子 海豚 企鹅 考拉 水獭 松鼠 刺猬 海豹 猎鹰 浣熊 小鹿 青蛙 羊驼 猫头鹰"));

  private Nicknames() {}

  /**
   * The same for an id on every visit, unless someone in the room has that name. Each language has
   * over 256, and when all are taken the first is given again. {@code lang} is a tag such as pt-BR,
   * and an unknown one gives English.
   */
  static String of(String id, String lang, Set<String> taken) {
    Style style =
        BY_LANGUAGE.getOrDefault(lang.toLowerCase(Locale.ROOT).split("[-_]", 2)[0], ENGLISH);
    long first = id.hashCode();
    for (long index = first; index < first + style.names().size(); index++) {
      if (!taken.contains(style.name(index))) {
        return style.name(index);
      }
    }
    return style.name(first);
  }
}
