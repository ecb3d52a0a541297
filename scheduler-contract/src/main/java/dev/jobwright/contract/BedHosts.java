package dev.jobwright.contract;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;

/** The test bed as a {@link Host}. */
public final class BedHosts {
  private BedHosts() {}

  /** Its login node, in a directory with an awkward name that does not exist yet. */
  public static Transport loginNode(TestBed bed) {
    return Transport.here()
        .through(List.of(Project.root().resolve("testbed/testbed").toString(), "run"))
        .in(bed.directory().resolve("run one's").toString());
  }

  /** The same over SSH, asked often so that tests do not wait. */
  public static Host overSsh(TestBed bed) {
    return loginNode(bed)
        .overSsh("head", List.of())
        .withPolling(Duration.ofMillis(500), Duration.ofSeconds(2));
  }
}
