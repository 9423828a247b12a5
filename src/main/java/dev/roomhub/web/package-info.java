/** Pages and health on the public port, and which folder is which game. */
package dev.roomhub.web;
