/** When an event loop works and when it rests. */
package dev.roomhub.cluster.loop;
