package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;

record LogFollower(ClusterClient client, Transport host, JobControl control) {
  LogChunk read(JobId id, LogPosition from) {
    throw new UnsupportedOperationException();
  }
}
