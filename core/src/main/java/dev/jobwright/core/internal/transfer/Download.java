package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.host.Dialogue;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.TransferListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fetches files from a host, in one round trip however many they are. */
public final class Download {
  /** A regular file in tar's listing, with its size. */
  private static final Pattern LISTED_FILE = Pattern.compile("-\\S+ +\\S+ +(\\d{1,18}) ");

  /** What follows a folder's own path in the names of its members. */
  private static final String INSIDE = "/./";

  private final Transport host;
  private final Optional<TransferListener> listener;

  public Download(Transport host) {
    this.host = host;
    this.listener = Optional.empty();
  }

  public Download(Transport host, TransferListener listener) {
    this.host = host;
    this.listener = Optional.of(Objects.requireNonNull(listener, "listener"));
  }

  /** Fetches a file or folder, whose copy has this path. */
  public void fetch(String from, Path to) {
    String path = HostPath.checked("from", from);
    Path copy = to.toAbsolutePath();
    Set<String> missing =
        Files.isDirectory(copy)
            ? fetch(Map.of(path, ""), copy, "the download of " + from)
            : fetch(
                Map.of(path, String.valueOf(copy.getFileName())),
                Objects.requireNonNull(copy.getParent()),
                "the download of " + from);
    if (!missing.isEmpty()) {
      String where = HostPath.isRelative(path) ? " in " + host.directory() : "";
      throw SchedulerException.permanent(
          "there is no file or folder " + from + where + " on " + host);
    }
  }

  /**
   * Fetches those of these files and folders that exist.
   *
   * @param names for each {@linkplain HostPath#normal normal} path on the host, the relative path
   *     of its copy, which is not inside another's
   * @return the paths that do not exist
   */
  public Set<String> fetchInto(Path folder, Map<String, String> names) {
    return fetch(names, folder.toAbsolutePath(), "the download into " + folder);
  }

  private Set<String> fetch(Map<String, String> names, Path folder, String name) {
    try (Arrivals arrivals = new Arrivals(folder)) {
      Receiver receiver = new Receiver(new LinkedHashMap<>(names), arrivals);
      Reply reply =
          host.run(Scripts.call(name, "pack", listener.isPresent() ? "list" : ""), receiver);
      Scripts.outputOf(reply);
      if (!receiver.isComplete) {
        throw new SchedulerException(
            reply.command() + " failed: the data changed while it was read, or on its way");
      }
      arrivals.putInPlace();
      return receiver.missing;
    }
  }

  /** Talks to pack.sh. */
  private final class Receiver implements Dialogue {
    private final Map<String, String> names;
    private final Arrivals arrivals;
    private final Map<String, String> byArchivedName = new HashMap<>();
    private final Set<String> missing = new LinkedHashSet<>();
    private volatile boolean isComplete;

    Receiver(Map<String, String> names, Arrivals arrivals) {
      this.names = names;
      this.arrivals = arrivals;
    }

    @Override
    public void talk(Peer peer) throws IOException {
      try (OutputStream request = peer.input()) {
        for (String path : names.keySet()) {
          request.write((path + '\0').getBytes(StandardCharsets.UTF_8));
        }
        request.write(0);
      }
      InputStream in = peer.output();
      for (Map.Entry<String, String> asked : names.entrySet()) {
        String archived = readUpTo('\0', in);
        if (archived.isEmpty()) {
          missing.add(asked.getKey());
        } else {
          byArchivedName.put(archived, asked.getValue());
        }
      }
      Progress progress = new Progress(listener.orElse((bytes, total) -> {}), totalSize(in));
      TarReader tar = new TarReader(in, bytes -> peer.allowTimeFor(bytes, 0));
      for (Optional<Member> next = tar.next(); next.isPresent(); next = tar.next()) {
        arrivals.add(next.get().named(localName(next.get().name())), tar, progress);
      }
      isComplete = true;
    }

    private String localName(String archived) throws IOException {
      int inside = archived.indexOf(INSIDE);
      String name = byArchivedName.get(inside < 0 ? archived : archived.substring(0, inside));
      if (name == null) {
        throw TarHeader.damaged();
      }
      String rest = inside < 0 ? "" : archived.substring(inside + INSIDE.length());
      return Member.join(name, rest.endsWith("/") ? rest.substring(0, rest.length() - 1) : rest);
    }
  }

  private static long totalSize(InputStream listing) throws IOException {
    long total = 0;
    for (String line = readUpTo('\n', listing); !line.isEmpty(); line = readUpTo('\n', listing)) {
      Matcher file = LISTED_FILE.matcher(line);
      total += file.lookingAt() ? Long.parseLong(file.group(1)) : 0;
    }
    return total;
  }

  private static String readUpTo(char end, InputStream in) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int next; (next = in.read()) != end; ) {
      if (next < 0) {
        throw TarReader.cutShort();
      }
      text.write(next);
    }
    return text.toString(StandardCharsets.UTF_8);
  }
}
