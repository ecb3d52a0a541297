package dev.jobwright.core.internal.transfer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Permission bits, on file systems with and without them. */
final class Modes {
  /** From the highest bit to the lowest. */
  private static final List<PosixFilePermission> BITS = List.of(PosixFilePermission.values());

  private Modes() {}

  static int of(Path path) throws IOException {
    if (!hasModes(path)) {
      // Any file may be a program, as under Cygwin.
      return 0755;
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
    int mode = 0;
    for (PosixFilePermission bit : BITS) {
      mode = (mode << 1) | (permissions.contains(bit) ? 1 : 0);
    }
    return mode;
  }

  /** What creates a file with this mode, less the umask. */
  static FileAttribute<?>[] forNew(Path path, int mode) {
    if (!hasModes(path)) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    for (int i = 0; i < BITS.size(); i++) {
      if ((mode & (0400 >> i)) != 0) {
        permissions.add(BITS.get(i));
      }
    }
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
  }

  private static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
