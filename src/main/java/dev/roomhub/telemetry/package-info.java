/** What a node counts and logs for its operator. */
package dev.roomhub.telemetry;
