/** The messages between page and hub and their encoding, as docs/protocol.md describes them. */
@NullMarked
package dev.roomhub.protocol;

import org.jspecify.annotations.NullMarked;
