-- Times are milliseconds since 1970. An empty profile has no row.
CREATE TABLE roomhub_profiles (
  namespace TEXT NOT NULL,
  person TEXT NOT NULL,
  data TEXT NOT NULL,
  bytes BIGINT NOT NULL,
  PRIMARY KEY (person, namespace)
);

-- The one room that may spend from a profile.
CREATE TABLE roomhub_leases (
  namespace TEXT NOT NULL,
  person TEXT NOT NULL,
  room TEXT NOT NULL,
  epoch BIGINT NOT NULL,
  taken_at BIGINT NOT NULL,
  wanted_at BIGINT,
  PRIMARY KEY (person, namespace)
);
CREATE INDEX roomhub_leases_taken ON roomhub_leases (taken_at);
CREATE INDEX roomhub_leases_wanted ON roomhub_leases (wanted_at) WHERE wanted_at IS NOT NULL;

-- How far each room's entries have been dealt with, so that none counts twice.
CREATE TABLE roomhub_journals (
  room TEXT NOT NULL PRIMARY KEY,
  applied BIGINT NOT NULL,
  -- A JSON object of the reasons, by the numbers of recent entries.
  refused TEXT NOT NULL,
  written_at BIGINT NOT NULL
);
CREATE INDEX roomhub_journals_written ON roomhub_journals (written_at);

CREATE INDEX roomhub_saves_owner ON roomhub_saves (owner, namespace);
