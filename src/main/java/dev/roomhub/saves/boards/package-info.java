/** Leader boards, with ranks that are quick to find. */
package dev.roomhub.saves.boards;
