/** Immutable JSON values, the patches that change them, and their limits. */
@NullMarked
package dev.roomhub.state;

import org.jspecify.annotations.NullMarked;
