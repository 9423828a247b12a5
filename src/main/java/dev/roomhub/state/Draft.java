package dev.roomhub.state;

import org.jspecify.annotations.Nullable;

/** Changes many numbers in a tree while copying each container on their paths only once. */
public final class Draft {
  private final Container base;
  private final Value[] values;
  private @Nullable Draft @Nullable [] children;

  public Draft(Container base) {
    this.base = base;
    values = base.values.clone();
  }

  /**
   * Replaces the number at a path of String keys and Integer indexes.
   *
   * @throws PatchMismatch when no number is there
   */
  public void setNumber(Object[] path, double number) {
    Draft draft = this;
    for (int depth = 0; depth < path.length - 1; depth++) {
      draft = draft.child(draft.base.indexOf(path[depth]));
    }
    int index = draft.base.indexOf(path[path.length - 1]);
    if (index < 0 || !(draft.values[index] instanceof Value.Num)) {
      throw noNumber();
    }
    draft.values[index] = new Value.Num(number);
  }

  /** The changed tree. The draft is used up. */
  public Container finish() {
    if (children != null) {
      for (int i = 0; i < children.length; i++) {
        Draft child = children[i];
        if (child != null) {
          values[i] = child.finish();
        }
      }
    }
    return base.withValues(values);
  }

  private Draft child(int index) {
    if (index < 0 || !(values[index] instanceof Container container)) {
      throw noNumber();
    }
    if (children == null) {
      children = new Draft[values.length];
    }
    Draft child = children[index];
    if (child == null) {
      child = new Draft(container);
      children[index] = child;
    }
    return child;
  }

  private static PatchMismatch noNumber() {
    return new PatchMismatch("a numbered path that leads to no number");
  }
}
