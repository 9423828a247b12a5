/** What the command {@code dev} adds to the public port. */
package dev.roomhub.web.playground;
