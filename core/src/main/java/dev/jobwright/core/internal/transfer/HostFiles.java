package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks about files on a host, and removes them. Each method is one round trip. */
public record HostFiles(Transport host) {
  private static final int LONGEST_LISTING = 8 << 20;

  /** Those of these paths at which there is a file or folder. */
  public Set<String> existing(List<String> paths) {
    List<String> fields = new ArrayList<>();
    paths.forEach(path -> fields.addAll(List.of("ANY", HostPath.normal(path), "")));
    return compare(fields, 0).keySet().stream().map(paths::get).collect(Collectors.toSet());
  }

  /** Those of these files that a folder of the host lacks, or holds with other content. */
  public List<LocalFile> changed(String folder, List<LocalFile> files) {
    List<String> fields = new ArrayList<>();
    for (LocalFile file : files) {
      Member member = file.member();
      boolean isFile = member.kind() == Member.Kind.FILE;
      fields.add(isFile && member.isExecutable() ? "PROGRAM" : member.kind().name());
      fields.add(HostPath.normal(folder + "/" + member.name()));
      fields.add(isFile ? Long.toString(member.size()) : member.link());
    }
    Map<Integer, String> found =
        compare(fields, files.stream().mapToLong(file -> file.member().size()).sum());
    List<LocalFile> changed = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      LocalFile file = files.get(i);
      String digest = found.get(i);
      if (digest == null
          || (file.member().kind() == Member.Kind.FILE && !digest.equals(file.sha256()))) {
        changed.add(file);
      }
    }
    return changed;
  }

  private Map<Integer, String> compare(List<String> fields, long bytes) {
    Map<Integer, String> found = new HashMap<>();
    if (!fields.isEmpty()) {
      Call call = Scripts.call("looking for files", "compare").withInput(fields);
      Scripts.outputOf(host.withTimeFor(bytes, fields.size() / 3).run(call))
          .lines()
          .map(line -> line.split(" ", 2))
          .forEach(words -> found.put(Integer.valueOf(words[0]), words[1]));
    }
    return found;
  }

  /** The files and links below these folders, as far as their paths fit into 8 MiB. */
  public List<String> below(Collection<String> folders) {
    Call call = Scripts.call("listing files", "list_files", Integer.toString(LONGEST_LISTING));
    List<String> paths =
        List.of(Scripts.outputOf(host.run(call.withInput(List.copyOf(folders)))).split("\0", -1));
    // The last is empty, or was cut short.
    return paths.subList(0, paths.size() - 1);
  }

  /**
   * Those of these files and folders in which nothing has changed since a moment.
   *
   * @param marks for each normal path, a file on the host that was written at that moment
   */
  public Set<String> older(Map<String, String> marks) {
    if (marks.isEmpty()) {
      return Set.of();
    }
    List<String> paths = List.copyOf(marks.keySet());
    List<String> fields = new ArrayList<>();
    marks.forEach((path, mark) -> fields.addAll(List.of(mark, path)));
    Call call = Scripts.call("looking at the files' times", "list_older").withInput(fields);
    return Scripts.outputOf(host.withTimeFor(0, paths.size()).run(call))
        .lines()
        .map(number -> paths.get(Integer.parseInt(number)))
        .collect(Collectors.toSet());
  }

  public void delete(String path) {
    String normal = HostPath.checked("path", path);
    if (Set.of("/", "~", ".").contains(normal) || normal.endsWith("/..")) {
      throw Require.invalid(
          "path",
          Report.quote(path) + " is too much to delete",
          "name a file or folder below it, or the folder by its own name");
    }
    Scripts.outputOf(
        host.run(Scripts.call("deleting " + path, "delete", normal).withProgress(line -> {})));
  }
}
