/** Profiles, the leases on them, and how far each room's entries have been stored. */
package dev.roomhub.saves.profiles;
