package dev.roomhub.gateway.signin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisplayNameTest {
  private static String shown(String name) {
    return DisplayName.from(Json.MAPPER.createObjectNode().put("name", name), "name");
  }

  private static JsonNode claims(String json) {
    return Json.parse(json.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann@example.com",
        " ANN@EXAMPLE.COM ",
        "Ann <ann@example.com>",
        "Ann (ann@example.com)",
        "mailto:ann@example.com",
        "ann＠example.com",
        "ann﹫example.com",
        "ａｎｎ＠ｅｘ．ｃｏｍ",
        "ann@localhost",
        "ann@[192.0.2.1]",
        "\"ann lee\"@example.com",
        "ann_@example.com",
        "аня@пример.рф",
        "安 @ 例子。中国",
        "ann @ example.com",
        "ann\t@\nexample.com",
        "ann@\0example.com",
        "ann@\u200Bexample.com",
        "ann@\uFE0Fexample.com",
        "ann@\u3164example.com",
        "ann [at] example.com",
        "ann%40example.com",
        "@ann ann@example.com"
      })
  void anAddressIsNotShown(String name) {
    assertThat(shown(name)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+15550100199",
        "555-0199",
        "Ann +1 (555) 010-0199",
        "06.39.98.12.34",
        "tel:5550199",
        "ann5550100199",
        "０９０－１２３４－５６７８",
        "٠٥٥٥٠١٠٠١٩٩"
      })
  void aPhoneNumberIsNotShown(String name) {
    assertThat(shown(name)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ann",
        "@ann",
        "＠ann",
        "@ann.example.com",
        "Ann @ann",
        "Ann (@ann)",
        "Ann @ Home",
        "(@_@)",
        "Ann 1984",
        "ann1234567",
        "Agent 007",
        "J. R. Lee",
        "Ｚｏë 👩‍🚀",
        "अन्ना"
      })
  void anyOtherNameIsShownAsItIs(String name) {
    assertThat(shown(name)).isEqualTo(name);
  }

  @Test
  void theLocalPartOfAnAddressInTheTokenIsNotShown() {
    for (String json :
        new String[] {
          "{'nickname':'ann.lee','email':'ann.lee@example.com'}",
          "{'nickname':'Ann.Lee','name':'ann.lee@example.com'}",
          "{'nickname':'annlee','emails':['AnnLee@example.com']}"
        }) {
      assertThat(DisplayName.from(claims(json), "nickname")).as(json).isEmpty();
    }
    JsonNode ann = claims("{'name':'Ann','nickname':'an','email':'ann@example.com'}");
    assertThat(DisplayName.from(ann, "name")).isEqualTo("Ann");
    assertThat(DisplayName.from(ann, "nickname")).isEqualTo("an");
  }

  @Test
  void onlyTheChosenClaimIsRead() {
    JsonNode claims =
        claims(
            "{'name':'Ann Lee','https://site.example/tag':'Ace','user':{'tag':'Bee'},'age':7,"
                + "'email':'ann@example.com'}");

    assertThat(DisplayName.from(claims, "https://site.example/tag")).isEqualTo("Ace");
    assertThat(DisplayName.from(claims, "user.tag")).isEqualTo("Bee");
    for (String claim : new String[] {"nickname", "user", "age", "email", "name.first", "a~"}) {
      assertThat(DisplayName.from(claims, claim)).as(claim).isEmpty();
    }
  }
}
