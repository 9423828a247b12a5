/** Who may connect, and how much of the node one address may use. */
package dev.roomhub.gateway.limits;
