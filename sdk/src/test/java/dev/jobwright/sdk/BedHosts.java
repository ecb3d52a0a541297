package dev.jobwright.sdk;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.List;

/** The test bed as a {@link Host}. */
final class BedHosts {
  private BedHosts() {}

  /** Its login node, in a folder with an awkward name that does not exist yet. */
  static Transport loginNode(TestBed bed) {
    return Transport.here()
        .through(List.of(Project.root().resolve("testbed/testbed").toString(), "run"))
        .in(bed.directory().resolve("run one's").toString());
  }
}
