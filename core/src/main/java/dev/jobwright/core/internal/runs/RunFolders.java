package dev.jobwright.core.internal.runs;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.FileUpload;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Sha256;
import dev.jobwright.core.run.SchedulerException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folders under {@code .jobwright/} in a host's directory. Each holds one run. */
record RunFolders(Transport host, QueueCommands commands) {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> RunFolders.class.getResourceAsStream(file));
  private static final String FUNCTIONS = FILES.shell("run-folder.sh") + "\n";
  private static final Pattern NAME = Pattern.compile("\\.jobwright/\\w[\\w.-]*+");
  private static final String NOTE_START = "note\n";
  private static final String NOTE_END = "end\n";
  private static final Pattern FOLDER =
      Pattern.compile("(?m)^folder (?:none|(\\.jobwright/\\S+) created (\\d{1,12}))\n");

  /** A relative path that is unique, and needs no quoting. */
  static String newFolder(String name) {
    return ".jobwright/" + TextFile.stem(name) + "-" + UUID.randomUUID().toString().substring(24);
  }

  /**
   * Writes a run's files and its record, and makes the directories of its logs.
   *
   * @return the folder that holds the run: another one, if the key has been taken meanwhile
   */
  RunIndex.Origin create(
      String folder, Optional<String> key, RunPlan plan, List<Artifact> notes, String record) {
    List<String> input = new ArrayList<>(plan.directories().stream().distinct().toList());
    input.add("");
    List<Artifact> files =
        Copies.plus(Copies.plusAll(plan.files(), notes), new TextFile("run.new", record, false));
    input.addAll(FileUpload.fields(files));
    List<String> create = List.of("create_run", folder, key.map(RunFolders::link).orElse(""));
    Call call =
        call("writing the job's files", FileUpload.FUNCTION + FUNCTIONS, create)
            .withInput(input)
            .creatingDirectory()
            .withProgress(line -> {});
    return folderIn(host.run(call)).orElseThrow(() -> new SchedulerException(folder + " is gone"));
  }

  Optional<RunIndex.Origin> folderOf(String key) {
    return folderIn(
        host.run(call("looking for the key", FUNCTIONS, List.of("find_key", link(key)))));
  }

  /** An attempt that is given here stops after its current step, or never begins. */
  RunRecord read(String folder, OptionalInt givenUp) {
    String attempt = givenUp.isPresent() ? Integer.toString(givenUp.getAsInt()) : "";
    List<String> read = List.of("read_run", folder, commands.program(), minutes(), attempt);
    return new RunRecord(host.run(call("reading the run's record", FUNCTIONS, read)).orThrow());
  }

  String readFile(String folder, String name) {
    return host.run(call("reading the run's rows", "", List.of("cat", folder + "/" + name)))
        .orThrow();
  }

  Optional<String> note(String folder, String name) {
    Reply reply =
        host.run(call("reading the run's " + name, FUNCTIONS, List.of("print_note", folder, name)));
    String text = reply.orThrow();
    if (text.equals("none\n")) {
      return Optional.empty();
    }
    if (!text.startsWith(NOTE_START) || !text.endsWith(NOTE_END)) {
      throw notUnderstood(reply);
    }
    return Optional.of(text.substring(NOTE_START.length(), text.length() - NOTE_END.length()));
  }

  /** The folders whose records may have this handle. */
  List<String> mentioning(String handle) {
    return host.run(call("looking for the run", FUNCTIONS, List.of("find_handle", handle)))
        .orThrow()
        .lines()
        .filter(line -> line.matches("\\.jobwright/\\S+/run"))
        .map(line -> line.substring(0, line.lastIndexOf('/')))
        .toList();
  }

  void add(String folder, String line) {
    host.run(call("writing the run's record", FUNCTIONS, List.of("add_to_record", folder, line)))
        .orThrow();
  }

  /**
   * Makes one attempt to queue these jobs' steps. Each takes two fields: its number and its
   * command.
   */
  Reply queue(
      String folder,
      int attempt,
      List<JobSpec> jobs,
      List<String> steps,
      Consumer<String> progress) {
    String code =
        String.join(
            "\n",
            SentSecrets.exports(host, jobs) + commands.enterRunsDirectory(),
            commands.preparation(),
            FILES.shell("queue_steps.sh"));
    List<String> queue = List.of("queue_steps", folder, Integer.toString(attempt));
    return host.run(
        Call.ofFunction(commands.program(), code, queue)
            .describedAs("queueing " + folder)
            .withInput(steps)
            .withProgress(progress));
  }

  /** The text of each record, for {@link RunRecord}. */
  Stream<String> all() {
    String text =
        host.run(call("reading the runs", FUNCTIONS, List.of("list_runs", minutes()))).orThrow();
    return Pattern.compile("(?m)^(?=run )").splitAsStream(text).filter(one -> !one.isEmpty());
  }

  /** Removes these runs with their keys, but for any that a submitter has taken up since. */
  List<RunRecord> remove(List<RunRecord> records) {
    List<String> input = new ArrayList<>();
    for (RunRecord record : records) {
      if (NAME.matcher(record.folder()).matches()) {
        String link = record.key().map(RunFolders::link).orElse("");
        input.addAll(List.of(record.folder(), Integer.toString(record.attempts() + 1), link));
      }
    }
    Call call = call("removing runs", FILES.shell("remove-runs.sh"), List.of("remove_runs"));
    Set<String> lines =
        host.run(call.withInput(input).withProgress(line -> {}))
            .orThrow()
            .lines()
            .collect(Collectors.toSet());
    return records.stream().filter(record -> lines.contains("removed " + record.folder())).toList();
  }

  void removeLeftovers() {
    host.run(
            call(
                "removing unused files",
                FILES.shell("remove-runs.sh"),
                List.of("remove_leftovers")))
        .orThrow();
  }

  static String listHandles(Transport host) {
    return host.run(Call.ofFunction("reading the runs", FUNCTIONS, List.of("list_handles")))
        .orThrow();
  }

  private Call call(String name, String functions, List<String> words) {
    return Call.ofFunction(name, commands.enterRunsDirectory() + "\n" + functions, words);
  }

  /** More than any one command may take. */
  private String minutes() {
    return Long.toString(host.timeout().toMinutes() + 1);
  }

  private static String link(String key) {
    return ".jobwright/keys/" + Sha256.of(Stream.of(key));
  }

  private static SchedulerException notUnderstood(Reply reply) {
    return new SchedulerException(
        reply.command() + " gave an answer that is not understood: " + Report.quote(reply.out()));
  }

  private static Optional<RunIndex.Origin> folderIn(Reply reply) {
    Matcher line = FOLDER.matcher(reply.orThrow());
    if (!line.find()) {
      throw notUnderstood(reply);
    }
    return Optional.ofNullable(line.group(1))
        .map(
            folder ->
                new RunIndex.Origin(folder, Instant.ofEpochSecond(Long.parseLong(line.group(2)))));
  }
}
