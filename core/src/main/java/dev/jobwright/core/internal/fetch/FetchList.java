package dev.jobwright.core.internal.fetch;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.staging.TaskFile;
import dev.jobwright.core.internal.transfer.Download;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.HostPath;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.MissingOutputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The outputs that one call is to fetch, and those of which it is known that it cannot. */
final class FetchList {
  private static final int MOST_NAMED = 10;

  private record Output(TaskFile file, JobStatus task) {}

  private final Transport host;
  private final Map<String, Output> byName = new LinkedHashMap<>();
  private final Map<String, String> missing = new LinkedHashMap<>();

  FetchList(Transport host) {
    this.host = host;
  }

  void add(TaskFile file, JobStatus task) {
    Output other = byName.putIfAbsent(file.name(), new Output(file, task));
    if (other != null && !other.file().path().equals(file.path())) {
      throw collision(other.file(), file);
    }
  }

  void addMissing(String path, String why, JobStatus task) {
    missing.putIfAbsent(path, why + " (" + task.id() + ": " + task.state() + ")");
  }

  List<Path> fetchInto(Path into) {
    Map<String, String> wanted = new LinkedHashMap<>();
    List<String> onlyChecked = new ArrayList<>();
    for (Output output : byName.values()) {
      TaskFile file = output.file();
      if (comesWithItsFolder(file) || isInPlace(file, into)) {
        onlyChecked.add(file.path());
      } else {
        wanted.put(file.path(), file.name());
      }
    }
    Set<String> absent = new HashSet<>(onlyChecked);
    absent.removeAll(new HostFiles(host).existing(onlyChecked));
    if (!wanted.isEmpty()) {
      absent.addAll(new Download(host).fetchInto(into, wanted));
    }
    List<Path> fetched = new ArrayList<>();
    for (Output output : byName.values()) {
      if (absent.contains(output.file().path())) {
        addMissing(output.file().toString(), "it does not exist on " + host, output.task());
      } else {
        fetched.add(into.resolve(output.file().name()));
      }
    }
    if (!missing.isEmpty()) {
      throw new MissingOutputException(message(), List.copyOf(missing.keySet()), fetched);
    }
    return List.copyOf(fetched);
  }

  private boolean comesWithItsFolder(TaskFile file) {
    for (String name = file.name(); !name.isEmpty(); ) {
      name = name.substring(0, Math.max(0, name.lastIndexOf('/')));
      Output folder = byName.get(name);
      if (folder != null) {
        String inside = folder.file().path() + "/" + file.name().substring(name.length());
        if (!HostPath.normal(inside).equals(file.path())) {
          throw collision(folder.file(), file);
        }
        return true;
      }
    }
    return false;
  }

  /** Whether the job ran on this machine, in the very folder that is to get the copy. */
  private boolean isInPlace(TaskFile file, Path into) {
    try {
      return host.address().isEmpty()
          && Files.isSameFile(Path.of(host.directory()).resolve(file.folder()), into);
    } catch (IOException e) {
      return false;
    }
  }

  private String message() {
    String count = missing.size() == 1 ? "an output was" : missing.size() + " outputs were";
    return missing.entrySet().stream()
        .limit(MOST_NAMED)
        .map(one -> "\n  " + one.getKey() + ": " + one.getValue())
        .collect(
            Collectors.joining(
                "",
                count + " not fetched:",
                missing.size() > MOST_NAMED
                    ? "\n  and " + (missing.size() - MOST_NAMED) + " more"
                    : ""));
  }

  private static RuntimeException collision(TaskFile one, TaskFile other) {
    return Require.refusal(
        CoreCode.CONFLICT,
        "files.out",
        one + " and " + other + " would both be fetched to " + other.name(),
        "fetch each task into a folder of its own, or download them by their paths");
  }
}
