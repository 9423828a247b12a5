-- Whoever changes a namespace's boards locks its row here first.
CREATE TABLE roomhub_board_turns (
  namespace TEXT NOT NULL PRIMARY KEY,
  -- How many scores have come. Their numbers settle ties within a millisecond.
  scores BIGINT NOT NULL
);

-- Each board as its latest score declared it.
CREATE TABLE roomhub_boards (
  namespace TEXT NOT NULL,
  board TEXT NOT NULL,
  keep TEXT NOT NULL,
  reset TEXT NOT NULL,
  declared_at BIGINT NOT NULL,
  PRIMARY KEY (namespace, board)
);

-- One period of a board under one declaration, so that rows kept by different rules never mix.
CREATE TABLE roomhub_rankings (
  id BIGINT NOT NULL PRIMARY KEY,
  namespace TEXT NOT NULL,
  board TEXT NOT NULL,
  keep TEXT NOT NULL,
  reset TEXT NOT NULL,
  starts_at BIGINT NOT NULL,
  -- When it stops being even the previous period.
  expires_at BIGINT NOT NULL,
  UNIQUE (namespace, board, keep, reset, starts_at)
);
CREATE INDEX roomhub_rankings_expiry ON roomhub_rankings (namespace, expires_at);

CREATE TABLE roomhub_board_rows (
  person TEXT NOT NULL,
  ranking BIGINT NOT NULL,
  -- Ranking, value, time and number of the score, as bytes that sort by rank.
  place BYTEA NOT NULL UNIQUE,
  -- UTF-8. PostgreSQL's TEXT does not take every character.
  name BYTEA NOT NULL,
  scored_at BIGINT NOT NULL,
  PRIMARY KEY (person, ranking)
);

-- How many rows there are from each place up to the next one here.
CREATE TABLE roomhub_board_ranges (
  place BYTEA NOT NULL PRIMARY KEY,
  size BIGINT NOT NULL
);
