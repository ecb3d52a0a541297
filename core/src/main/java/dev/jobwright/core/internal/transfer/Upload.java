package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Dialogue;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.TransferListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sends files to a host, in one round trip however many they are. */
public record Upload(Transport host, TransferListener listener) {
  public Upload {
    Objects.requireNonNull(listener, "listener");
  }

  public Upload(Transport host) {
    this(host, (bytes, total) -> {});
  }

  /** Sends a file or folder, whose copy has this path. */
  public void send(Path from, String to) {
    String path = HostPath.checked("to", to);
    List<LocalFile> files = LocalTree.of(Map.of("", from), LocalTree.Links.KEEP);
    boolean isFolder = Files.isDirectory(from);
    if (!isFolder && (to.endsWith("/") || to.endsWith("/."))) {
      throw Require.invalid(
          "to",
          Report.quote(to) + " names a folder",
          "give the path of the copy itself, such as " + path + "/" + from.getFileName());
    }
    send(files, path, isFolder, "the upload of " + from);
  }

  /**
   * Sends files and folders into a folder, which is made if it is missing.
   *
   * @param byName their paths in that folder, without {@code .} or {@code ..}
   */
  public void sendInto(String folder, Map<String, Path> byName) {
    sendInto(folder, LocalTree.of(byName, LocalTree.Links.FOLLOW_OUTWARD));
  }

  /** Sends files that {@link LocalTree} has listed into a folder. */
  public void sendInto(String folder, List<LocalFile> files) {
    if (!files.isEmpty()) {
      send(files, HostPath.normal(folder), true, "the upload into " + folder);
    }
  }

  private void send(List<LocalFile> files, String path, boolean isFolder, String name) {
    Call call = Scripts.call(name, "unpack", path, isFolder ? "folder" : "file");
    Scripts.outputOf(
        host.run(
            HostPath.isRelative(path) ? call.creatingDirectory() : call,
            peer -> write(files, peer)));
  }

  /** Writes the archive that unpack.sh describes. */
  private void write(List<LocalFile> files, Dialogue.Peer peer) throws IOException {
    long total = files.stream().mapToLong(file -> file.member().size()).sum();
    Progress progress = new Progress(listener, total);
    TarWriter tar = new TarWriter(peer.input());
    Cksum sum = new Cksum();
    ByteArrayOutputStream names = new ByteArrayOutputStream();
    byte[] buffer = new byte[TarWriter.RECORD];
    for (LocalFile file : files) {
      Member member = file.member().named(Member.join("new", file.member().name()));
      tar.begin(member);
      if (member.kind() != Member.Kind.FILE) {
        continue;
      }
      names.writeBytes((member.name() + '\0').getBytes(StandardCharsets.UTF_8));
      try (SteadyFile in = new SteadyFile(file)) {
        for (int count; (count = in.read(buffer)) > 0; ) {
          sum.update(buffer, count);
          tar.write(buffer, count);
          progress.add(count);
        }
      }
    }
    peer.allowTimeFor(total, files.size());
    tar.add("names", names.toByteArray());
    tar.add("sum", (sum.finish() + "\n").getBytes(StandardCharsets.UTF_8));
    tar.finish();
  }

  /**
   * Reads a file that must not change meanwhile. Its exceptions are unchecked, which tells them
   * from those of the connection.
   */
  private static final class SteadyFile implements AutoCloseable {
    private final Path path;
    private final InputStream in;
    private final FileTime modified;
    private long unread;

    SteadyFile(LocalFile file) {
      this.path = file.path();
      this.unread = file.member().size();
      try {
        this.modified = Files.getLastModifiedTime(path);
        this.in = Files.newInputStream(path);
      } catch (IOException e) {
        throw LocalFile.unreadable(path, e);
      }
    }

    int read(byte[] buffer) {
      try {
        int count = Math.max(0, in.read(buffer));
        unread -= count;
        if (unread < 0
            || (count == 0 && (unread > 0 || !modified.equals(Files.getLastModifiedTime(path))))) {
          String message = path + " changed while it was sent; send it when it is complete";
          throw new UncheckedIOException(message, new IOException(message));
        }
        return count;
      } catch (IOException e) {
        throw LocalFile.unreadable(path, e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
