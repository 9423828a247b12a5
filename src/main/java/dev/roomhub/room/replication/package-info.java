/** Delivery: what pages and the room list are told. It changes nothing about the game. */
@NullMarked
package dev.roomhub.room.replication;

import org.jspecify.annotations.NullMarked;
