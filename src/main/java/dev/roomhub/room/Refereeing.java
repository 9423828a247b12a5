package dev.roomhub.room;

import dev.roomhub.room.authority.Claims;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.input.RefereeInput;
import dev.roomhub.room.progress.ProgressLink;
import dev.roomhub.room.replication.RefereeFeed;

/** The parts that only a refereed room has. */
record Refereeing(
    Referee referee, Claims claims, RefereeFeed feed, RefereeInput input, ProgressLink progress) {}
