package dev.jobwright.core.internal.output;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The one implementation of {@link Artifacts}. */
public record ArtifactSet(List<Artifact> files, List<Diagnostic> warnings, List<String> directories)
    implements Artifacts {
  public ArtifactSet {
    files = List.copyOf(files);
    warnings = List.copyOf(warnings);
    directories = List.copyOf(directories);
  }

  @Override
  public Path writeTo(Path directory) throws IOException {
    Path root = Files.createDirectories(directory.toAbsolutePath()).normalize();
    Map<Path, Path> staged = new LinkedHashMap<>();
    try {
      for (Artifact file : files) {
        Path target = directory.resolve(file.name());
        byte[] bytes = file.text().getBytes(StandardCharsets.UTF_8);
        if (Files.isDirectory(target)) {
          throw new FileSystemException(target.toString(), null, "a folder is in the way");
        }
        if (!isCurrent(target, bytes, file.executable())) {
          Path temporary = create(directory.resolve(".jobwright-" + UUID.randomUUID()), file);
          staged.put(temporary, target);
          Files.write(temporary, bytes);
        }
      }
      for (String needed : directories) {
        if (!needed.startsWith("/") && root.resolve(needed).normalize().startsWith(root)) {
          Files.createDirectories(root.resolve(needed));
        }
      }
      for (Map.Entry<Path, Path> move : staged.entrySet()) {
        Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      for (Path temporary : staged.keySet()) {
        Files.deleteIfExists(temporary);
      }
    }
    return directory.resolve(main().name());
  }

  private static boolean isCurrent(Path target, byte[] bytes, boolean executable)
      throws IOException {
    return Files.isRegularFile(target)
        && Files.size(target) == bytes.length
        && (!executable || Files.isExecutable(target))
        && Arrays.equals(Files.readAllBytes(target), bytes);
  }

  /** Asks for all permissions at creation, so that the user's umask decides. */
  private static Path create(Path path, Artifact file) throws IOException {
    if (file.executable() && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createFile(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxrwxrwx")));
    }
    return Files.createFile(path);
  }
}
