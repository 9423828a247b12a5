/** Quick match: hands out the free places of all nodes' quick rooms, and of rooms still to come. */
package dev.roomhub.cluster.quick;
