/** Trees of files to serve, on disk or in the jar. */
package dev.roomhub.web.files;
