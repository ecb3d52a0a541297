package dev.jobwright.core;

import org.jspecify.annotations.Nullable;

/** Whether a value was set, where that cannot be told from the value. All are equal. */
final class Mention {
  static final Mention NONE = new Mention(false);
  static final Mention STATED = new Mention(true);

  private final boolean stated;

  private Mention(boolean stated) {
    this.stated = stated;
  }

  boolean isStated() {
    return stated;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mention;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
