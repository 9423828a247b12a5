/** What operators see of a running hub: Prometheus metrics and the monitor page. */
package dev.roomhub.admin;
