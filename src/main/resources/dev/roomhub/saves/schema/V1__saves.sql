-- A deleted save keeps its row with no data, so that its claim number never starts again.
CREATE TABLE roomhub_saves (
  namespace TEXT NOT NULL,
  slot TEXT NOT NULL,
  owner TEXT NOT NULL,
  claim BIGINT NOT NULL,
  version TEXT,
  data TEXT,
  PRIMARY KEY (namespace, slot, owner)
);
