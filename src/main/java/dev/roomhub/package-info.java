/** Starts a hub: the command line, its options, and the wiring of the packages below. */
package dev.roomhub;
