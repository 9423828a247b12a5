/** The command line: options, the command {@code new}, and what a hub prints when it is ready. */
package dev.roomhub.cli;
