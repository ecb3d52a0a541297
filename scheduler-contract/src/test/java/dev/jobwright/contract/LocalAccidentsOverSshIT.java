package dev.jobwright.contract;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.util.List;

class LocalAccidentsOverSshIT extends LocalAccidentsTest {
  @Override
  Transport host(Path unused) {
    return BedHosts.loginNode(TestBed.open()).overSsh("head", List.of());
  }
}
