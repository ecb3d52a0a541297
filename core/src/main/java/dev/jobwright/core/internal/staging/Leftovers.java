package dev.jobwright.core.internal.staging;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.HostPath;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Warns of files that only the host has in input folders, such as those deleted here. */
final class Leftovers {
  private static final int MOST_NAMED = 5;

  private record Folder(String field, TaskFile file, Path here) {}

  private final Map<String, Folder> folders = new HashMap<>();

  void watch(String field, TaskFile folder, Path here) {
    folders.putIfAbsent(folder.path(), new Folder(field, folder, here));
  }

  /** Takes one round trip if there is an input folder. The jobs' outputs and logs do not count. */
  void report(Transport host, List<StagedFiles> jobs, Report report) {
    if (folders.isEmpty()) {
      return;
    }
    List<Predicate<String>> written = jobs.stream().map(StagedFiles::mayWrite).toList();
    Map<String, SortedSet<String>> byField = new LinkedHashMap<>();
    for (String path : new HostFiles(host).below(folders.keySet())) {
      HostPath.andAbove(path).stream()
          .filter(folders::containsKey)
          .findFirst()
          .map(folders::get)
          .filter(folder -> !isHere(folder, path))
          .filter(folder -> written.stream().noneMatch(job -> job.test(path)))
          .ifPresent(
              folder ->
                  byField
                      .computeIfAbsent(folder.field(), any -> new TreeSet<>())
                      .add(path.replaceFirst("^\\./", "")));
    }
    byField.forEach(
        (field, paths) ->
            report.warning(
                RunCode.STALE_FILE,
                field,
                "the job will also find files that the staging directory lacks: " + some(paths),
                "if it must not read them, delete them on " + host + " and submit it again"));
  }

  private static boolean isHere(Folder folder, String path) {
    try {
      return Files.exists(
          folder.here().resolve("." + path.substring(folder.file().path().length())),
          LinkOption.NOFOLLOW_LINKS);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static String some(SortedSet<String> paths) {
    return paths.stream().limit(MOST_NAMED).map(Report::quote).collect(Collectors.joining(", "))
        + (paths.size() > MOST_NAMED ? " and " + (paths.size() - MOST_NAMED) + " more" : "");
  }
}
