/** What a node keeps in the database, and what an operator does to it. */
package dev.roomhub.saves;
