/** This node as a Hazelcast member: finding the others, and whether it may act as one of them. */
package dev.roomhub.cluster.member;
