/** Fixed-width fields, of which batches, directory entries and stored rooms are made. */
package dev.roomhub.cluster.format;
