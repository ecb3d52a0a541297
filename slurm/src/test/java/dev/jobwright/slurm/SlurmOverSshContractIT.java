package dev.jobwright.slurm;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import java.util.List;

class SlurmOverSshContractIT extends SlurmContractIT {
  @Override
  Host host(Transport loginNode) {
    return loginNode.overSsh("head", List.of());
  }
}
