package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Sample;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.sources.Source;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** One sample of a player in an open world, whole, so that it depends on no earlier message. */
final class Pose extends Body {
  /** A predicted player who is silent for longer, as in a hidden tab, stops; pages agree. */
  private static final double COAST_MS = 6_000;

  private final Member member;
  private final Sample sample;
  private final double jumpedAt;
  private final Spec spec;
  private final byte[] section;
  private byte @Nullable [] farSection;

  Pose(Member member, Source fields, Spec spec) {
    super(fields.latest().time(), fields.value(), spec.predict() ? COAST_MS : 0);
    this.member = member;
    this.spec = spec;
    sample = fields.latest();
    jumpedAt = fields.jumpedAt();
    section = section(true, false);
  }

  Member member() {
    return member;
  }

  ObjectValue fields() {
    return sample.value();
  }

  boolean isReady() {
    return sample.ready();
  }

  @SuppressWarnings("ReferenceEquality") // Each sample is its own object.
  boolean shows(Sample latest) {
    return sample == latest;
  }

  /** A reader who has that earlier pose must then not slide to this one. */
  boolean hasJumpedSince(Pose earlier) {
    return jumpedAt > earlier.jumpedAt;
  }

  @Override
  Object key() {
    return member;
  }

  @Override
  byte[] section() {
    return section;
  }

  /** For a reader who is not near. */
  byte[] farSection() {
    farSection = farSection == null ? section(false, false) : farSection;
    return farSection;
  }

  byte[] section(boolean near, boolean jumps) {
    return FrameWriter.poseSection(member.number(), sample, spec.player(), near, jumps);
  }
}
