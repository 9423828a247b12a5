package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Sample;
import dev.roomhub.protocol.control.Spec;

/** One sample of a player in an open world, whole, so that it depends on no earlier message. */
final class Pose extends Body {
  /** A predicted player who is silent for longer, as in a hidden tab, stops; pages agree. */
  private static final double COAST_MS = 6_000;

  final Member member;
  final Sample sample;

  /** When the player last jumped. A reader who has an earlier pose must not slide to this one. */
  final double jumpedAt;

  private final Spec spec;
  private final byte[] section;

  Pose(Member member, Spec spec) {
    super(member.fields.latest().time(), member.fields.value(), spec.predict() ? COAST_MS : 0);
    this.member = member;
    this.spec = spec;
    sample = member.fields.latest();
    jumpedAt = member.fields.jumpedAt();
    section = section(true, false);
  }

  @Override
  Object key() {
    return member;
  }

  @Override
  byte[] section() {
    return section;
  }

  byte[] section(boolean near, boolean jumps) {
    return FrameWriter.poseSection(member.number, sample, spec.player(), near, jumps);
  }
}
