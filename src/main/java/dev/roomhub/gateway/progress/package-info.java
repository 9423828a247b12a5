/** A page's own way to its profile and to boards, which passes no room. */
package dev.roomhub.gateway.progress;
