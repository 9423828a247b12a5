package dev.roomhub.room;

import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Spec;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The parts that hold a room's state, wired together. */
final class RoomParts {
  final String code;
  final Spec spec;
  final RoomOutput output;
  final Changes changes;
  final Roster roster;
  final Leadership leadership;
  final HostDuty duty;
  final Match match;
  final HostState state = new HostState();
  final Removals removals;
  final Things things;
  final World world;
  final Actions actions;
  final Frames frames;
  final SaveKeeper saves;
  final SavedGames savedGames;
  final Idleness idleness;
  final Footprint footprint;
  About about = About.NOTHING;

  /** The time that the ticks so far stand for. It falls behind the clock when the loop is busy. */
  double tickedMs;

  private final RoomSettings settings;
  private final RandomGenerator random;

  static RoomParts empty(
      String code, Spec spec, RoomSettings settings, RoomOutput output, RandomGenerator random) {
    Changes changes = new Changes(settings.durable());
    SaveKeeper saves = new SaveKeeper(spec, changes, output);
    return new RoomParts(code, spec, settings, output, random, changes, saves);
  }

  private RoomParts(
      String code,
      Spec spec,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random,
      Changes changes,
      SaveKeeper saves) {
    this.code = code;
    this.spec = spec;
    this.settings = settings;
    this.output = output;
    this.random = random;
    this.changes = changes;
    this.saves = saves;
    roster = new Roster(spec, random);
    leadership = new Leadership(roster, changes);
    duty = new HostDuty(roster);
    match = new Match(spec, roster, changes);
    actions = new Actions(roster, changes, output);
    removals = new Removals(changes);
    things = new Things(removals);
    world = new World(spec, roster, things);
    frames = new Frames(roster, duty, state, world, changes, output);
    savedGames = new SavedGames(roster, changes);
    idleness = new Idleness(settings, changes);
    footprint = new Footprint(this, settings.memory());
  }

  /**
   * A lobby for another version of the game, with this room's code, leader and held seats. A
   * checkpoint or a save that is under way carries on.
   */
  RoomParts reopenedFor(Spec next, @Nullable Member asker, double now) {
    RoomParts lobby = new RoomParts(code, next, settings, output, random, changes, saves);
    lobby.roster.takeOver(
        roster, member -> member.equals(asker) || leadership.isLeader(member), now);
    lobby.roster.members.forEach(lobby.match::joined);
    lobby.leadership.passTo(lobby.roster.byId(leadership.leaderId()));
    lobby.roster.members.forEach(lobby.leadership::joined);
    lobby.idleness.activity(now);
    saves.use(null);
    footprint.release();
    return lobby;
  }
}
