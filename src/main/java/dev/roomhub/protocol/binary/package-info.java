/** The binary messages: writes, actions and saves from a page, and frames to it. */
@NullMarked
package dev.roomhub.protocol.binary;

import org.jspecify.annotations.NullMarked;
