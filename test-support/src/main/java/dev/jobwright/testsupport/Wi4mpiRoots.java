package dev.jobwright.testsupport;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Wi4MPI has no package, so variables name a build of it and the MPIs that it translates to. */
public final class Wi4mpiRoots {
  private Wi4mpiRoots() {}

  /** The prefix in this variable; reports the test as skipped if there is none. */
  public static String named(String variable) {
    String root = System.getenv().getOrDefault(variable, "");
    assumeTrue(!root.isEmpty(), "needs " + variable + ": see docs/testing.md");
    return root;
  }
}
