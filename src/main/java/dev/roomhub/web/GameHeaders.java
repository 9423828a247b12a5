package dev.roomhub.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.web.files.Asset;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows each game's {@link HeaderRules}. Calls block. */
final class GameHeaders {
  private static final Logger LOG = LoggerFactory.getLogger(GameHeaders.class);

  private record Read(String tag, HeaderRules rules) {}

  private final Map<String, Read> byGame = new ConcurrentHashMap<>();

  Map<String, String> of(Game game, String path) throws IOException {
    Asset file = game.file(HeaderRules.FILE);
    if (file == null) {
      byGame.remove(game.name());
      return Map.of();
    }
    return byGame
        .compute(
            game.name(),
            (name, known) ->
                known != null && known.tag().equals(file.tag())
                    ? known
                    : new Read(file.tag(), rulesIn(name, file)))
        .rules()
        .of(path);
  }

  private static HeaderRules rulesIn(String game, Asset file) {
    if (file.size() > HeaderRules.MAX_BYTES || !(file instanceof Asset.Loaded loaded)) {
      LOG.warn("{}/_headers is ignored: it has over {} bytes.", game, HeaderRules.MAX_BYTES);
      return HeaderRules.NONE;
    }
    HeaderRules rules = HeaderRules.parse(loaded.body().toString(UTF_8));
    if (!rules.ignored().isEmpty()) {
      LOG.warn(
          "{}/_headers: lines {} are ignored. A game can set Cross-Origin-Opener-Policy,"
              + " -Embedder-Policy and -Resource-Policy, {} times in all, under paths with one * at"
              + " most.",
          game,
          rules.ignored(),
          HeaderRules.MAX_RULES);
    }
    return rules;
  }
}
