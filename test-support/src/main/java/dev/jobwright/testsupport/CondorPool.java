package dev.jobwright.testsupport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

/** Submits to the test bed's HTCondor pool, and watches the jobs. */
public final class CondorPool {
  private final TestBed bed;

  /** The pool, as seen from this folder. */
  public CondorPool(TestBed bed) {
    this.bed = bed;
  }

  /** Submits a file, of which {@code condor_submit} must have nothing to say; gives the cluster. */
  public String submit(String file, String... variables) {
    List<String> command = new ArrayList<>(List.of("env"));
    command.addAll(List.of(variables));
    command.addAll(List.of("condor_submit", file));
    Outcome outcome = bed.run("", command);
    // HTCondor 25 adds this hint to every submission.
    String said = outcome.err().replaceFirst("To monitor your job.*\n", "");
    assertThat(outcome.status() + said).as(bed.read(file)).isEqualTo("0");
    return outcome.out().replaceAll("(?s).*submitted to cluster (\\d+).*", "$1");
  }

  /** Waits until the cluster has left the queue. Fails as soon as one of its jobs is held. */
  public void await(String cluster) {
    TestBed.await(
        "cluster " + cluster + " to end",
        () -> {
          assertThat(queued(cluster, "HoldReason")).isSubsetOf("undefined");
          return hasLeft(cluster);
        });
  }

  /** Whether the cluster has no job in the queue, and none still to be made. */
  public boolean hasLeft(String cluster) {
    return queued(cluster, "ProcId").isEmpty()
        && bed.run("condor_q", "-factory", cluster, "-af", "ClusterId").succeeded().isBlank();
  }

  /** These attributes of the cluster's jobs that are in the queue, one line for each job. */
  public List<String> queued(String cluster, String... attributes) {
    return query("condor_q", cluster, attributes);
  }

  /** The same for its jobs that have left, once all have. */
  public List<String> ended(String cluster, String... attributes) {
    await(cluster);
    return query("condor_history", cluster, attributes);
  }

  private List<String> query(String program, String cluster, String... attributes) {
    List<String> command = new ArrayList<>(List.of(program, cluster, "-af"));
    command.addAll(List.of(attributes));
    return bed.run("", command).succeeded().lines().toList();
  }
}
