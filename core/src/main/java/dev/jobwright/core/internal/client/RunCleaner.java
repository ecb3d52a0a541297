package dev.jobwright.core.internal.client;

import java.util.List;

record RunCleaner(ClusterClient client) {
  List<String> clean() {
    throw new UnsupportedOperationException();
  }
}
