-- A deleted save keeps its row with no data, so that its claim number never starts again.
CREATE TABLE roomhub_saves (
  namespace TEXT NOT NULL,
  slot TEXT NOT NULL,
  owner TEXT NOT NULL,
  claim BIGINT NOT NULL,
  -- The owner epoch of the room that last wrote under this claim.
  epoch BIGINT NOT NULL DEFAULT 0,
  version TEXT,
  data TEXT,
  bytes BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (namespace, slot, owner)
);

-- One row: the size of all saves, so that no write has to add them up.
CREATE TABLE roomhub_usage (bytes BIGINT NOT NULL);
INSERT INTO roomhub_usage (bytes) VALUES (0);
