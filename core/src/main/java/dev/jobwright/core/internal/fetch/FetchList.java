package dev.jobwright.core.internal.fetch;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.staging.TaskFile;
import dev.jobwright.core.internal.transfer.Download;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.HostPath;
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
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The outputs that one call is to fetch, and those of which it is known that it cannot. */
final class FetchList {
  private static final int MOST_NAMED = 10;

  private record Output(TaskFile file, Writer writer) {}

  private final Transport host;
  private final Consumer<Diagnostic> warnings;
  private final List<Output> declared = new ArrayList<>();
  private final Map<String, Output> byName = new LinkedHashMap<>();
  private final Map<String, String> missing = new LinkedHashMap<>();

  FetchList(Transport host, Consumer<Diagnostic> warnings) {
    this.host = host;
    this.warnings = warnings;
  }

  void add(TaskFile file, Writer writer) {
    Output output = new Output(file, writer);
    declared.add(output);
    Output other = byName.putIfAbsent(file.name(), output);
    if (other != null && !other.file().path().equals(file.path())) {
      throw collision(other.file(), file);
    }
    if (other != null && other.writer().hasFailed() && !writer.hasFailed()) {
      byName.put(file.name(), output);
    }
  }

  void addMissing(String path, String why, Writer writer) {
    missing.putIfAbsent(path, why + " (" + writer + ")");
  }

  List<Path> fetchInto(Path into) {
    Set<String> older = older();
    // One that succeeded may have found its work done. One that failed has made nothing here.
    for (Output output : List.copyOf(byName.values())) {
      if (older.contains(output.file().path()) && output.writer().hasFailed()) {
        byName.remove(output.file().name());
        addMissing(
            output.file().toString(),
            "what is on " + host + " is older than the job",
            output.writer());
      }
    }
    Set<String> absent = download(into);
    Map<String, Path> fetched = new LinkedHashMap<>();
    List<String> stale = new ArrayList<>();
    for (Output output : byName.values()) {
      TaskFile file = output.file();
      if (absent.contains(file.path())) {
        addMissing(file.toString(), "it does not exist on " + host, output.writer());
        continue;
      }
      fetched.put(file.name(), into.resolve(file.name()));
      if (older.contains(file.path())) {
        stale.add(file + " (" + output.writer() + ")");
      }
    }
    warn(stale, fetched.keySet());
    List<Path> paths = List.copyOf(fetched.values());
    if (!missing.isEmpty()) {
      throw new MissingOutputException(message(), List.copyOf(missing.keySet()), paths);
    }
    return paths;
  }

  private Set<String> older() {
    Map<String, String> marks = new LinkedHashMap<>();
    byName.values().forEach(output -> marks.put(output.file().path(), output.writer().mark()));
    return new HostFiles(host).older(marks);
  }

  /** Returns the paths that do not exist. */
  private Set<String> download(Path into) {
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
    return absent;
  }

  private void warn(List<String> stale, Set<String> fetched) {
    Report report = new Report();
    if (!stale.isEmpty()) {
      report.warning(
          RunCode.STALE_FILE,
          "files.out",
          "fetched, but not changed since before the job was submitted: " + some(stale),
          "unless the job keeps earlier work, make it write there, or correct the path");
    }
    List<String> unsuccessful =
        declared.stream()
            .filter(
                one -> !one.writer().status().succeeded() && fetched.contains(one.file().name()))
            .map(one -> "(" + one.writer() + ")")
            .distinct()
            .toList();
    if (!unsuccessful.isEmpty()) {
      report.warning(
          RunCode.UNFINISHED_OUTPUT,
          "files.out",
          "fetched the outputs of what did not succeed: " + some(unsuccessful),
          "check them before you use them, as they may be incomplete");
    }
    report.diagnostics().forEach(warnings);
  }

  private static String some(List<String> all) {
    return all.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
        + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "");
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
