package dev.jobwright.core.internal.spi;

/** Something that a step's program runs inside: a launcher, a container, a debugger, Wi4MPI. */
@FunctionalInterface
public interface Layer {
  /** The command that runs the inner one within this layer. */
  Command around(Command inner);
}
