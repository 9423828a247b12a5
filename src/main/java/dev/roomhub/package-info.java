/** Starts a hub: the public Java names, and the wiring of the packages below. */
package dev.roomhub;
