package dev.roomhub.room.replication;

import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.ObjectValue;

/**
 * What a quick room has for those who ask for a match.
 *
 * @param places 1 or more, those of bots included
 */
public record Vacancy(Spec spec, int places, boolean playing, ObjectValue settings) {}
