package dev.jobwright.core.internal.staging;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.transfer.HostPath;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that all the tasks of a job read and write, as far as staging can name them. */
record StagedFiles(JobSpec job, PathValues values) {
  /** Of what a job with scratch takes along, mounts and logs belong to the host. */
  private static final Pattern SENT =
      Pattern.compile("files\\.in.*|.*\\.(command\\[\\d+]|wrap.*|stdin|image)");

  /**
   * One path of one field.
   *
   * @param file empty if the path has a value that only the running job knows
   */
  record Input(String field, Word path, Optional<TaskFile> file) {}

  /** The declared inputs, programs, scripts, standard inputs, image files and sourced files. */
  List<Input> inputs() {
    Map<String, Word> paths = new LinkedHashMap<>();
    for (ScratchFile file : ScratchFile.in(job)) {
      if (SENT.matcher(file.field()).matches()) {
        paths.putIfAbsent(file.field(), file.path());
      }
    }
    for (int i = 0; i < job.setup().size(); i++) {
      SetupAction action = SetupAction.from(job.setup().get(i));
      if (action.kind() == SetupAction.Kind.SOURCE) {
        paths.put("setup[" + i + "]", action.words().get(0));
      }
    }
    return paths.entrySet().stream()
        .flatMap(
            path ->
                files(path.getValue()).stream()
                    .map(file -> new Input(path.getKey(), path.getValue(), file)))
        .toList();
  }

  /** Where the outputs end up. */
  Stream<TaskFile> outputs() {
    return known(destinations());
  }

  /** The same without {@code .}. */
  Stream<TaskFile> outputsBelowWorkdir() {
    return known(destinations().filter(path -> !isWorkdir(path)));
  }

  static boolean isWorkdir(Word path) {
    return path.asText().map(HostPath::normal).filter("."::equals).isPresent();
  }

  /** Whether a path on the host may be an output or log of this job, now or in an earlier run. */
  Predicate<String> mayWrite() {
    List<Word> paths =
        Stream.of(destinations(), job.stdout().stream(), job.stderr().stream())
            .flatMap(words -> words)
            .filter(path -> !isWorkdir(path))
            .toList();
    List<Pattern> patterns = paths.stream().map(this::pattern).toList();
    Set<String> ofRows =
        known(paths.stream().filter(path -> Words.contains(path, WordPart.Kind.ROW)))
            .map(TaskFile::path)
            .collect(Collectors.toSet());
    return path ->
        patterns.stream().anyMatch(pattern -> pattern.matcher(path).matches())
            || HostPath.andAbove(path).stream().anyMatch(ofRows::contains);
  }

  /** Matches a path and what is below it, with any one name for each run-time value. */
  private Pattern pattern(Word given) {
    Word path = PathValues.ofJob(job, given);
    Word whole =
        Words.leadingText(values.ofLogin(path)).startsWith("/")
            ? path
            : PathValues.ofJob(job, job.workdir().orElse(Word.text("."))).append("/").append(path);
    // No path holds a NUL.
    String text =
        Words.parts(values.ofLogin(whole)).stream()
            .map(part -> part.kind() == WordPart.Kind.TEXT ? part.value() : "\0")
            .collect(Collectors.joining());
    return Pattern.compile(
        Stream.of(HostPath.normal(text).split("\0", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining("[^/]*", "", "(?s:/.*)?")));
  }

  private Stream<Word> destinations() {
    return job.outputFiles().stream().map(file -> file.destination().orElse(file.path()));
  }

  private Stream<TaskFile> known(Stream<Word> paths) {
    return paths.flatMap(path -> files(path).stream()).flatMap(Optional::stream);
  }

  private Set<Optional<TaskFile>> files(Word given) {
    Word path = values.ofLogin(PathValues.ofJob(job, given));
    Optional<Word> workdir = job.workdir().map(word -> values.ofLogin(PathValues.ofJob(job, word)));
    boolean differs =
        Stream.concat(Stream.of(path), workdir.stream())
            .anyMatch(
                word ->
                    Words.contains(word, WordPart.Kind.ROW)
                        || Words.contains(word, WordPart.Kind.ARRAY_INDEX));
    List<OptionalInt> tasks =
        Jobs.array(job)
            .filter(array -> differs)
            .map(array -> array.indices().mapToObj(OptionalInt::of).toList())
            .orElse(List.of(OptionalInt.empty()));
    Set<Optional<TaskFile>> files = new LinkedHashSet<>();
    for (OptionalInt index : tasks) {
      int row = index.orElse(Integer.MAX_VALUE);
      Map<String, String> cells = row < job.rows().size() ? job.rows().get(row) : Map.of();
      UnaryOperator<Word> ofTask = word -> PathValues.ofTask(word, index, cells, Optional.empty());
      // An empty cell may stand for "none".
      if (!Words.parts(ofTask.apply(path)).isEmpty()) {
        files.add(TaskFile.of(workdir, path, ofTask));
      }
    }
    return files;
  }
}
