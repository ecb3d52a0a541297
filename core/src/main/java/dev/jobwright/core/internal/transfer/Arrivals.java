package dev.jobwright.core.internal.transfer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.SchedulerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a download has brought so far. It lies in a hidden folder inside the destination, from which
 * it is renamed into place. No link is followed below the destination, whoever made it.
 */
final class Arrivals implements AutoCloseable {
  private final Path destination;
  private final Path part;
  private final byte[] buffer = new byte[TarWriter.RECORD];

  Arrivals(Path destination) {
    this.destination = destination;
    this.part = destination.resolve(".jobwright-part." + UUID.randomUUID());
  }

  /**
   * Writes a member, whose name is relative to the destination.
   *
   * @throws IOException only if the archive cannot be read
   */
  void add(Member member, TarReader content, Progress progress) throws IOException {
    if (member.name().isEmpty()) {
      if (member.kind() != Member.Kind.FOLDER) {
        throw Require.invalid(
            "to",
            Report.quote(destination.toString()) + " is a folder",
            "give the path of the copy itself");
      }
      return;
    }
    Path path = locally(() -> prepare(member.name()));
    switch (member.kind()) {
      case FILE -> write(path, member, content, progress);
      case FOLDER ->
          locally(() -> Files.createDirectory(path, Modes.forNew(path, member.modeOfCopy())));
      case LINK -> locally(() -> Files.createSymbolicLink(path, parse(member.link())));
      case SPECIAL -> {}
    }
  }

  /** Makes the folders above a name, and returns its path. */
  private Path prepare(String name) throws IOException {
    if (!Files.isDirectory(part)) {
      Files.createDirectories(part);
    }
    Path path = part;
    for (String step : name.split("/", -1)) {
      if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
        Files.createDirectory(path);
      }
      Path next = path.resolve(parse(step));
      if (step.equals(".") || step.equals("..") || !path.equals(next.getParent())) {
        throw SchedulerException.permanent(
            "the host sent " + Report.quote(name) + ", which is not a path inside " + destination);
      }
      path = next;
    }
    return path;
  }

  private Path parse(String name) {
    try {
      return part.getFileSystem().getPath(name);
    } catch (InvalidPathException e) {
      throw Require.invalid(
          "from",
          Report.quote(name) + " cannot be a file's name here: " + e.getReason(),
          "run Java with LC_ALL=C.UTF-8, or rename the file");
    }
  }

  private void write(Path path, Member member, TarReader content, Progress progress)
      throws IOException {
    SeekableByteChannel file =
        locally(
            () ->
                Files.newByteChannel(
                    path,
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    Modes.forNew(path, member.modeOfCopy())));
    try {
      for (int count; (count = content.read(buffer)) > 0; ) {
        ByteBuffer piece = ByteBuffer.wrap(buffer, 0, count);
        while (piece.hasRemaining()) {
          locally(() -> file.write(piece));
        }
        progress.add(count);
      }
    } finally {
      // NFS may report a full disk only now.
      locally(
          () -> {
            file.close();
            return path;
          });
    }
  }

  /** Moves all into the destination, unless something there is in the way of any of it. */
  void putInPlace() {
    if (!Files.exists(part)) {
      return;
    }
    Map<Path, Path> moves = new LinkedHashMap<>();
    plan(part, destination, moves);
    moves.forEach(
        (from, to) -> locally(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE)));
  }

  private void plan(Path from, Path into, Map<Path, Path> moves) {
    for (Path entry : locally(() -> list(from))) {
      Path target = into.resolve(from.relativize(entry));
      boolean isFolder = Files.isDirectory(entry, NOFOLLOW_LINKS);
      if (!Files.exists(target, NOFOLLOW_LINKS)) {
        moves.put(entry, target);
      } else if (isFolder && Files.isDirectory(target, NOFOLLOW_LINKS)) {
        plan(entry, target, moves);
      } else if (!isFolder && (Files.isRegularFile(target) || Files.isSymbolicLink(target))) {
        moves.put(entry, target);
      } else {
        throw Require.invalid(
            "to",
            Report.quote(target.toString())
                + (Files.isSymbolicLink(target) ? " is a link" : " is in the way")
                + ", where the host has a "
                + (isFolder ? "folder" : "file"),
            "move it away, or choose another destination");
      }
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  @Override
  public void close() {
    try (Stream<Path> left = Files.walk(part)) {
      for (Path path : left.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException | UncheckedIOException ignored) {
      // Nothing arrived, or the transfer's own outcome matters more.
    }
  }

  private interface FileAction<T> {
    T run() throws IOException;
  }

  /** Makes the exception unchecked, which tells it from those of the connection. */
  private <T> T locally(FileAction<T> action) {
    try {
      return action.run();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write into " + destination + ": " + e, e);
    }
  }
}
