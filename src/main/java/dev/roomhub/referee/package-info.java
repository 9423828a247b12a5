/** The Node.js processes that run games' rules, and which game has which. Start at Referees. */
package dev.roomhub.referee;
