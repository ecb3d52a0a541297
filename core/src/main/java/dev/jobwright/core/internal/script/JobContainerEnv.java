package dev.jobwright.core.internal.script;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides which of a job's variables are set inside its {@link JobContainer}, and which outside.
 */
final class JobContainerEnv {
  private static final Pattern EXPANSION = Pattern.compile("\\$\\{?(\\w+)");

  private JobContainerEnv() {}

  /**
   * The job's variables, less those that the container sets itself. One that refers to such a
   * variable gets the job's value written in.
   */
  static Map<String, Word> inside(JobSpec job, ContainerSpec spec) {
    Map<String, Word> overruled = new HashMap<>();
    Map<String, Word> env = new LinkedHashMap<>();
    for (Map.Entry<String, Word> variable : job.env().entrySet()) {
      Word value = Words.withValues(variable.getValue(), overruled);
      (spec.env().containsKey(variable.getKey()) ? overruled : env).put(variable.getKey(), value);
    }
    return env;
  }

  /**
   * The job's variables that are needed to start the container, directly or through another.
   *
   * @param needs the mounts and lines that the steps inside have moved to the node
   */
  static Map<String, Word> outside(JobSpec job, ContainerSpec spec, List<Command> needs) {
    Set<String> read = new HashSet<>(Set.of("TMPDIR"));
    JobWords.of(spec).forEach(word -> addReads(word, read));
    mountedPaths(job).forEach(path -> addReads(path, read));
    needs.forEach(command -> addReads(command, read));

    // A variable can read only those that are declared before it.
    List<Map.Entry<String, Word>> declared = new ArrayList<>(job.env().entrySet());
    Collections.reverse(declared);
    Set<String> needed = new HashSet<>();
    for (Map.Entry<String, Word> variable : declared) {
      if (read.contains(variable.getKey())) {
        needed.add(variable.getKey());
        addReads(variable.getValue(), read);
      }
    }
    Map<String, Word> env = new LinkedHashMap<>(job.env());
    env.keySet().retainAll(needed);
    return env;
  }

  private static List<Word> mountedPaths(JobSpec job) {
    List<Word> paths = new ArrayList<>(job.inputFiles());
    job.workdir().ifPresent(paths::add);
    for (OutputFile file : job.outputFiles()) {
      paths.add(file.path());
      file.destination().ifPresent(paths::add);
    }
    if (job.scratch().isPresent()) {
      ScratchFile.in(job).forEach(file -> paths.add(file.path()));
    }
    return paths;
  }

  private static void addReads(Command needs, Set<String> read) {
    for (Mount mount : needs.mounts()) {
      addReads(mount.source(), read);
      addReads(mount.target(), read);
    }
    needs.setup().forEach(code -> addReads(code, read));
    needs.taskSetup().forEach(code -> addReads(code, read));
    needs.helpers().forEach(function -> addReads(function.definition(), read));
  }

  private static void addReads(Word word, Set<String> read) {
    for (WordPart part : Words.parts(word)) {
      if (part.kind() == WordPart.Kind.ENV) {
        read.add(part.value());
      } else if (part.kind() == WordPart.Kind.SHELL) {
        addReads(part.value(), read);
      }
    }
  }

  private static void addReads(String shellCode, Set<String> read) {
    EXPANSION.matcher(shellCode).results().forEach(found -> read.add(found.group(1)));
  }
}
