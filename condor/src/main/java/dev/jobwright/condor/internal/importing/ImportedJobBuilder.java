package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes a job of a submit file's statements. */
public final class ImportedJobBuilder {
  /**
   * Commands that are typed together or not at all. If two topics conflict, the earlier is typed.
   */
  public enum Topic {
    QUEUE,
    PROGRAM,
    CONTAINER,
    WORKDIR,
    LOGS,
    EVENT_LOG,
    ENVIRONMENT,
    RESOURCES,
    INPUT_FILES,
    OUTPUT_FILES,
    TRANSFER,
    POLICY,
    EXPRESSIONS,
    ATTRIBUTES,
    ROWS
  }

  private static final int MOST_JOBS = 100_000;
  private static final String ROW_PREFIX = "row_";

  /** These depend on the form of the queue statement, so it stays native if one is read. */
  private static final Set<String> ITEM_MACROS = Set.of("item", "itemindex", "row", "step");

  private final PendingStatements statements;
  private final Macros macros;
  private final Set<Topic> topics;
  private final JobSpec.Builder job;
  private final CondorOptions.Builder options = CondorOptions.builder().defaults(false);
  private final Set<Word> words = new HashSet<>();
  private final Set<String> queueMacros = new HashSet<>();
  private List<Map<String, String>> rows = List.of();
  private int count;

  private ImportedJobBuilder(String name, PendingStatements statements, Set<Topic> topics) {
    this.statements = statements;
    this.macros = statements.macros();
    this.topics = topics;
    this.job = JobSpec.builder(name);
  }

  /** The job, in which whatever a native statement reads as a macro is native too. */
  public static JobSpec job(String name, List<Statement> all, Set<Topic> topics, SourceFile file) {
    Set<String> pinned = new HashSet<>();
    while (true) {
      PendingStatements statements = new PendingStatements(all, pinned, file);
      ImportedJobBuilder typed = new ImportedJobBuilder(name, statements, topics);
      topics.forEach(typed::take);
      Set<String> read = statements.readByRest();
      if (!typed.finishQueue() || !Collections.disjoint(read, typed.queueMacros)) {
        read.add("queue");
      } else {
        // A macro named queue is not the queue statement.
        read.remove("queue");
      }
      if (!pinned.addAll(read)) {
        for (Statement statement : statements.rest()) {
          typed.options.command(statement.command());
          file.locate("condor.commands." + statement.command().name(), statement.line());
        }
        return typed.job.with(typed.options.build()).build();
      }
    }
  }

  private void take(Topic topic) {
    switch (topic) {
      case QUEUE -> takeQueue();
      case PROGRAM -> takeProgram();
      case CONTAINER -> takeContainer();
      case WORKDIR -> workdir().ifPresent(any -> takeText("initialdir", "workdir", job::workdir));
      case LOGS -> takeLogs();
      case EVENT_LOG -> takeWord("log", "condor.eventLog", options::eventLog);
      case ENVIRONMENT -> takeEnvironment();
      case RESOURCES -> takeResources();
      case INPUT_FILES -> takeFiles("transfer_input_files", "files.in", job::inputFile);
      case OUTPUT_FILES ->
          takeFiles(
              "transfer_output_files", "files.out", path -> job.outputFile(OutputFile.of(path)));
      case TRANSFER ->
          statements.take(
              "should_transfer_files",
              "condor.transfer",
              SubmitValues::transfer,
              options::transfer);
      case POLICY -> takePolicy();
      case EXPRESSIONS -> takeExpressions();
      case ATTRIBUTES -> statements.attributes().forEach(this::takeAttribute);
      case ROWS -> {} // Read with QUEUE, since other topics need them.
    }
  }

  private void takeQueue() {
    Optional<Statement> queue = statements.onlyQueue();
    String value = queue.map(Statement::value).orElse("");
    if (queue.isPresent() ? value.isEmpty() : !statements.mentions("queue")) {
      count = 1;
    } else if (queue.isPresent()) {
      count = macros.expand(value).flatMap(SubmitValues::count).orElse(0);
      rows = topics.contains(Topic.ROWS) ? QueueItems.rows(value) : List.of();
    }
    List<String> variables = QueueItems.variables(value);
    // A variable that is a command, or our own array index, cannot become a column.
    if (variables.stream()
        .anyMatch(name -> CommandTable.isKnown(name) || name.equals("array_index"))) {
      rows = List.of();
    }
    if (count > MOST_JOBS || (count == 0 && rows.isEmpty())) {
      count = 0;
      macros.defineJobId();
      return;
    }
    macros.defineIndex();
    if (!rows.isEmpty()) {
      rows.get(0).keySet().forEach(name -> macros.defineColumn(name, column(name), rows));
      queueMacros.addAll(Copies.plusAll(variables, ITEM_MACROS));
    }
    queue.ifPresent(statement -> statements.done(statement, rows.isEmpty() ? "array" : "rows"));
  }

  private String column(String variable) {
    return rows.get(0).keySet().stream()
            .allMatch(name -> name.matches(ROW_PREFIX + "[A-Za-z_]\\w*"))
        ? variable.substring(ROW_PREFIX.length())
        : variable;
  }

  /** Sets the array or the rows, and returns false if no typed field reads one of the columns. */
  private boolean finishQueue() {
    List<WordPart> parts = words.stream().flatMap(word -> Words.parts(word).stream()).toList();
    if (count > 1 || (count == 1 && parts.contains(WordPart.of(WordPart.Kind.ARRAY_INDEX)))) {
      job.array(ArraySpec.range(0, count - 1));
    }
    List<Map<String, String>> table = new ArrayList<>();
    for (Map<String, String> row : rows) {
      Map<String, String> cells = new HashMap<>();
      row.forEach((variable, cell) -> cells.put(column(variable), cell));
      table.add(cells);
    }
    if (table.isEmpty()) {
      return true;
    }
    job.rows(table);
    return table.get(0).keySet().stream()
        .allMatch(column -> parts.containsAll(Words.parts(Word.row(column))));
  }

  /** HTCondor resolves the executable against the submit directory, and searches no PATH. */
  private void takeProgram() {
    Optional<String> executable = statements.read("executable", this::text);
    Optional<List<Word>> arguments =
        statements.isUnset("arguments")
            ? Optional.of(List.of())
            : statements.read("arguments", value -> SubmitValues.arguments(value, macros));
    Optional<Boolean> travels = statements.read("transfer_executable", SubmitValues::flag);
    boolean ordinary =
        statements.isUnset("universe")
            || statements.peek("universe").matches("(?i)vanilla|docker|container");
    if (executable.isEmpty()
        || arguments.isEmpty()
        || !ordinary
        || travels.isPresent() != statements.mentions("transfer_executable")
        || (!travels.orElse(true) && !executable.get().startsWith("/"))) {
      return;
    }
    String path = executable.get().replaceFirst("^(\\./)++(?=[^/])", "");
    Optional<String> prefix = workdir().map(directory -> directory + "/");
    if (travels.orElse(true) && prefix.filter(path::startsWith).isPresent()) {
      path = path.substring(prefix.get().length());
    } else if (prefix.isPresent() && !path.startsWith("/")) {
      return;
    }
    Step.Builder step = Step.builder(path.startsWith("/") ? path : "./" + path);
    arguments.get().forEach(step::arg);
    words.addAll(arguments.get());
    travels.ifPresent(options::transferExecutable);
    statements.done("transfer_executable", "condor.transferExecutable");
    statements.done("arguments", "steps[0].command");
    statements.done("executable", "steps[0]");
    takeWord("input", "steps[0].stdin", step::stdin);
    job.step(step.build());
  }

  private Optional<String> workdir() {
    return topics.contains(Topic.WORKDIR)
        ? statements.read("initialdir", this::text).filter(this::holdsProgram)
        : Optional.empty();
  }

  /** A step's program is relative to the workdir, so initialdir stays native if it lies outside. */
  private boolean holdsProgram(String directory) {
    String executable = statements.peek("executable");
    return executable.isEmpty()
        || executable.startsWith("/")
        || executable.startsWith(directory + "/");
  }

  private void takeContainer() {
    if (statements.read("universe", this::text).orElse("").equalsIgnoreCase("docker")) {
      if (takeImage("docker_image", this::text, ContainerStyle.DOCKER_UNIVERSE)) {
        statements.done("universe", "condor.containerStyle");
      }
    } else if (!takeImage("container_image", this::text, ContainerStyle.CONTAINER_UNIVERSE)) {
      takeImage(
          "+singularityimage",
          value -> expression(value).flatMap(ClassAdExpr::asText),
          ContainerStyle.SINGULARITY_IMAGE);
    }
  }

  private boolean takeImage(
      String macro, Function<String, Optional<String>> reader, ContainerStyle style) {
    return statements.take(
        macro,
        "container",
        reader,
        image -> {
          job.container(ContainerSpec.builder(image).scope(ContainerSpec.Scope.JOB).build());
          options.containerStyle(style);
        });
  }

  /** A job's one log takes both streams, while HTCondor drops the one that is not named. */
  private void takeLogs() {
    // If initialdir is not fixed text, the directory of the logs is not known.
    if (!statements.isUnset("initialdir") && statements.read("initialdir", this::text).isEmpty()) {
      return;
    }
    boolean hasOutput = takeWord("output", "stdout", job::stdout);
    takeWord("error", "stderr", job::stderr);
    if (hasOutput && !statements.mentions("error")) {
      job.stderr("/dev/null");
    }
  }

  private void takeEnvironment() {
    statements.take("getenv", "inheritEnv", SubmitValues::flag, job::inheritEnv);
    statements.take(
        "environment",
        "env",
        value -> SubmitValues.environment(value, macros),
        variables -> {
          variables.forEach(job::env);
          words.addAll(variables.values());
        });
  }

  private void takeResources() {
    for (String request : List.of("request_", "request")) {
      statements.take(
          request + "cpus", "resources.cpusPerTask", SubmitValues::count, job::cpusPerTask);
      statements.<Memory>take(
          request + "memory",
          "resources.memory",
          size -> SubmitValues.size(size, "M"),
          job::memory);
      statements.take(
          request + "disk", "resources.disk", size -> SubmitValues.size(size, "K"), job::disk);
    }
    statements.take(
        "request_gpus", "gpus", SubmitValues::count, gpus -> job.gpus(GpuRequest.perNode(gpus)));
    statements.take(
        "allowed_execute_duration",
        "resources.time",
        SubmitValues::count,
        seconds -> job.timeLimit(Duration.ofSeconds(seconds)));
  }

  private void takePolicy() {
    statements.take("max_retries", "retries", SubmitValues::count, job::retries);
    takeText("accounting_group", "account", job::account);
    statements.take("notification", "condor.mailOn", SubmitValues::mailEvent, options::mailOn);
    takeText("notify_user", "condor.mailTo", options::mailTo);
  }

  private void takeExpressions() {
    statements.take("requirements", "condor.requirements", this::expression, options::require);
    statements.take("rank", "condor.rank", this::expression, options::rank);
    statements.take("periodic_hold", "condor.holdWhen", this::expression, options::holdWhen);
    statements.take(
        "on_exit_hold", "condor.holdOnExitWhen", this::expression, options::holdOnExitWhen);
    statements.take(
        "periodic_release", "condor.releaseWhen", this::expression, options::releaseWhen);
    statements.take("periodic_remove", "condor.removeWhen", this::expression, options::removeWhen);
  }

  private void takeAttribute(Statement attribute) {
    String name = attribute.command().name().replaceFirst("(?i)^(\\+|my\\.)", "");
    statements.take(
        attribute.macro(),
        "condor.attributes." + name,
        this::expression,
        value -> options.attribute(name, value));
  }

  private void takeFiles(String macro, String field, Consumer<Word> adder) {
    statements.take(
        macro,
        field,
        value -> SubmitValues.files(value, macros),
        paths -> paths.forEach(adder.andThen(words::add)));
  }

  private boolean takeWord(String macro, String field, Consumer<Word> setter) {
    return statements.take(
        macro, field, value -> Optional.of(macros.word(value)), setter.andThen(words::add));
  }

  private void takeText(String macro, String field, Consumer<String> setter) {
    statements.take(macro, field, this::text, setter);
  }

  private Optional<String> text(String expanded) {
    return macros.word(expanded).asText();
  }

  private Optional<ClassAdExpr> expression(String expanded) {
    return text(expanded).map(ClassAdExpr::parse);
  }
}
