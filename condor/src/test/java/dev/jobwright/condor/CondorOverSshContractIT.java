package dev.jobwright.condor;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import java.util.List;

class CondorOverSshContractIT extends CondorContractIT {
  @Override
  Host host(Transport submitNode) {
    return submitNode.overSsh("head", List.of());
  }
}
