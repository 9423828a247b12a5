/** Which nodes can run which refereed games. */
package dev.roomhub.cluster.referees;
