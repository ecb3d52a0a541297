package dev.jobwright.core.internal.staging;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.staging.MadeFiles.Earlier;
import dev.jobwright.core.internal.staging.StagedFiles.Input;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.HostPath;
import dev.jobwright.core.internal.transfer.LocalFile;
import dev.jobwright.core.internal.transfer.LocalTree;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sorts jobs' inputs into those that this machine has to send, and those that it lacks. */
final class StagingPlan {
  /** A field that reads its row has a file for each. */
  private static final int MOST_FOR_A_FIELD = 5;

  /** An input that is not sent, and so has to be on the host. */
  private record Unsent(String prefix, String field, TaskFile file) {}

  private final Transport host;
  private final Path root;
  private final Report report;
  private final Map<String, Map<String, Path>> byFolder = new LinkedHashMap<>();
  private final Map<String, Earlier> leftOut = new HashMap<>();
  private final Leftovers leftovers = new Leftovers();
  private final List<StagedFiles> jobs = new ArrayList<>();
  private final List<Unsent> unsent = new ArrayList<>();
  private final Map<String, Boolean> isJudged = new HashMap<>();
  private final Map<String, Integer> reported = new HashMap<>();

  StagingPlan(Transport host, Path root, Report report) {
    this.host = host;
    this.root = root;
    this.report = report;
  }

  /**
   * Adds a job's inputs.
   *
   * @param prefix of the job's fields
   * @param required by field, what the job opens before any code has run that could make it
   * @param made what the job is to find as other jobs leave it
   */
  void add(String prefix, StagedFiles job, Map<String, RequiredFile.Kind> required, Earlier made) {
    jobs.add(job);
    for (Input input : job.inputs()) {
      String field = input.field();
      boolean isDeclared = field.startsWith("files.in");
      if (input.file().isEmpty()) {
        if (isDeclared && required.containsKey(field) && Words.isRelative(input.path())) {
          report.error(
              CoreCode.RUN_TIME_VALUE,
              prefix + field,
              Report.quote(input.path())
                  + " cannot be staged, since its place is known only when the job runs",
              "keep run-time values other than the row and the index out of it and of workdir");
        }
        continue;
      }
      TaskFile file = input.file().get();
      if (made.has(file.path())) {
        continue;
      }
      Optional<Path> here = here(file);
      boolean isSent = here.isPresent() && !file.isOutside();
      boolean isLookedFor =
          required.containsKey(field) && (!file.isOutside() || (isDeclared && here.isPresent()));
      isJudged.merge(field, isSent || isLookedFor, Boolean::logicalAnd);
      if (isSent) {
        byFolder
            .computeIfAbsent(file.folder(), any -> new HashMap<>())
            .put(file.name(), here.get());
        leftOut.merge(file.path(), made, Earlier::fewer);
        if (Files.isDirectory(here.get()) && !StagedFiles.isWorkdir(input.path())) {
          leftovers.watch(prefix + field, file, here.get());
        }
        if (required.get(field) == RequiredFile.Kind.PROGRAM) {
          LocalPrograms.problem(here.get())
              .ifPresent(
                  problem ->
                      missing(
                          prefix + field,
                          Report.quote(file.name()) + " " + problem.message,
                          problem.remedy));
        }
      } else if (isLookedFor) {
        unsent.add(new Unsent(prefix, field, file));
      }
    }
  }

  /**
   * Reports the inputs that are neither sent nor on the host.
   *
   * @param mayComeLater asked about a job's prefix and field only if such an input is found
   */
  void lookForTheRest(Predicate<String> mayComeLater) {
    Set<String> there =
        new HostFiles(host).existing(unsent.stream().map(input -> input.file().path()).toList());
    for (Unsent input : unsent) {
      TaskFile file = input.file();
      String field = input.prefix() + input.field();
      if (there.contains(file.path()) || mayComeLater.test(field)) {
        continue;
      }
      if (file.isOutside()) {
        missing(
            field,
            Report.quote(file.toString())
                + " is on this machine and not on "
                + host
                + ", but only paths below the staging directory are sent",
            "put it into " + root + " and give its relative path, or upload it yourself");
      } else {
        missing(
            field,
            Report.quote(file.name()) + " is neither in " + root + " nor on " + host,
            "put it there, or correct the path");
      }
    }
  }

  /** Whether each of a field's files is sent or looked for here, so that no one else need look. */
  boolean judges(String field) {
    return isJudged.getOrDefault(field, false);
  }

  boolean sendsAnything() {
    return !byFolder.isEmpty();
  }

  /** By the host's folder, all that is to be there. */
  Map<String, List<LocalFile>> files() {
    Map<String, List<LocalFile>> files = new LinkedHashMap<>();
    byFolder.forEach(
        (folder, named) ->
            files.put(
                folder,
                LocalTree.of(named, LocalTree.Links.FOLLOW_OUTWARD).stream()
                    // The records of this machine's runs must not mix with the host's.
                    .filter(file -> !(file.member().name() + "/").startsWith(".jobwright/"))
                    .filter(file -> isWanted(HostPath.normal(folder + "/" + file.member().name())))
                    .toList()));
    return files;
  }

  /** Whether some job reads a path without expecting it from another. */
  private boolean isWanted(String path) {
    return Stream.concat(HostPath.andAbove(path).stream(), Stream.of("/"))
        .anyMatch(
            input -> {
              Earlier made = leftOut.get(input);
              return made != null && !made.hasInside(input, path);
            });
  }

  /** Warns of what only the host has in input folders, unless these jobs or the plan's write it. */
  void reportLeftovers(List<StagedFiles> others) {
    leftovers.report(host, Copies.plusAll(jobs, others), report);
  }

  private Optional<Path> here(TaskFile file) {
    try {
      return Optional.of(root.resolve(file.isOutside() ? file.path() : file.name()))
          .filter(path -> Files.isRegularFile(path) || Files.isDirectory(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private void missing(String field, String message, String remedy) {
    if (reported.merge(field, 1, Integer::sum) <= MOST_FOR_A_FIELD) {
      report.error(RunCode.MISSING_FILE, field, message, remedy);
    }
  }
}
