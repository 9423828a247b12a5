/** Values, patches and deltas as bytes, and as JSON. It knows nothing of messages. */
@NullMarked
package dev.roomhub.protocol.codec;

import org.jspecify.annotations.NullMarked;
