/** What page and hub say to each other (docs/protocol.md); here, why a socket is closed. */
@NullMarked
package dev.roomhub.protocol;

import org.jspecify.annotations.NullMarked;
