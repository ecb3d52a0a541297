package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.util.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A file, folder or link of this machine, and what it is to be on a host. */
public record LocalFile(Path path, Member member) {
  String sha256() {
    try {
      return Sha256.of(path);
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  static UncheckedIOException unreadable(Path path, IOException cause) {
    return new UncheckedIOException("cannot read " + path + ": " + cause, cause);
  }
}
