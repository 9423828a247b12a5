/** Allowances that rooms and sockets draw on: the node's memory, and rates. */
@NullMarked
package dev.roomhub.budget;

import org.jspecify.annotations.NullMarked;
