/** Connections, queues and the schema, for SQLite and PostgreSQL. */
package dev.roomhub.saves.database;
