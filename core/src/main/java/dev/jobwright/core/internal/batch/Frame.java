package dev.jobwright.core.internal.batch;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Escapes;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.internal.workflow.Edge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Puts the recorder into a finished script, between its leading comments and its first command. So
 * the scheduler reads each directive once, whatever the template or the language. The recorder
 * takes itself out again, and runs what is left as a child.
 */
record Frame<R extends BatchRequest>(
    BatchDialect<R> dialect,
    Recording<R> recording,
    Map<Integer, Calls.Call<R>> calls,
    Optional<String> folder) {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Frame.class.getResourceAsStream(file));
  private static final Layout LAYOUT = Layout.load(FILES, "frame.ftl");
  private static final Encoded RECORDER = new Encoded(FILES.shell("recorder.sh"));
  private static final Encoded GATE = new Encoded(FILES.shell("gate.sh"));

  /** The call with its script framed, and with these edges for the scheduler. */
  Calls.Call<R> around(Calls.Call<R> call, List<Edge> edges) {
    BatchScript.Part<R> part = call.script();
    Artifact script = new TextFile(part.files().get(0).name(), framed(call), true);
    return new Calls.Call<>(
        call.number(),
        call.job(),
        new BatchScript.Part<>(
            part.request(), part.tasks(), Copies.plusAll(List.of(script), part.tables())),
        edges,
        call.held(),
        false,
        Optional.of(beginRecord(call, edges)));
  }

  private String framed(Calls.Call<R> call) {
    String text = call.script().text();
    String interpreter = "/bin/bash";
    if (text.startsWith("#!") && text.contains("\n")) {
      interpreter = text.substring(2, text.indexOf('\n')).strip();
      text = text.substring(text.indexOf('\n') + 1);
    }
    int end = 0;
    int comments = 0;
    for (int next = text.indexOf('\n'); next >= 0; next = text.indexOf('\n', end)) {
      String line = text.substring(end, next).stripLeading();
      if (!line.isEmpty() && !line.startsWith("#")) {
        break;
      }
      end = next + 1;
      comments++;
    }
    Map<String, Object> values = values(call);
    values.put("shebang", "#!" + interpreter);
    values.put("interpreter", WrappedScript.command(interpreter));
    values.put("comments", Integer.toString(comments));
    return "#!/bin/bash\n"
        + text.substring(0, end)
        + LAYOUT.code(values, Shell.BASH).stripTrailing()
        + "\n"
        + text.substring(end);
  }

  private Map<String, Object> values(Calls.Call<R> call) {
    R request = call.script().request();
    Map<String, Object> values = new HashMap<>();
    values.put("functions", new Encoded(recording.jobFunctions()));
    values.put("recorder", RECORDER);
    values.put("gate", GATE);
    values.put("directory", new Encoded(dialect.submitDirectoryVariable().orElseThrow()));
    values.put("folder", folder.orElse(""));
    values.put("file", call.fileName(dialect));
    values.put("index", new Encoded(index(request)));
    values.put("nearLimit", seconds(request.job()).map(Frame::nearLimit).orElse(""));
    values.put("conditions", conditions(call));
    return values;
  }

  /** Shell code for the task's index, from the scheduler's number for it. */
  private String index(R request) {
    Optional<int[]> found = Jobs.array(request.job()).map(array -> array.indices().toArray());
    if (found.isEmpty()) {
      return "job";
    }
    int[] indices = found.get();
    if (indices.length == 1) {
      return Integer.toString(indices[0]);
    }
    int[] numbers = recording.taskNumbers(request).orElseThrow().indices().toArray();
    String position = "(jw_task - " + numbers[0] + ") / " + (numbers[1] - numbers[0]);
    int step = indices[1] - indices[0];
    boolean isEven = true;
    for (int at = 1; at < indices.length; at++) {
      isEven &= indices[at] - indices[at - 1] == step;
    }
    return isEven
        ? "$((" + position + " * " + step + " + " + indices[0] + "))"
        : "$(jw_nth $((" + position + ")) " + list(indices) + ")";
  }

  /** One for each job that has to succeed or fail, with the records of its parts. */
  private List<Map<String, Object>> conditions(Calls.Call<R> call) {
    Map<Edge, List<Edge>> byJob = new LinkedHashMap<>();
    for (Edge edge : call.parents()) {
      if (edge.on() != Outcome.ANY) {
        Edge toJob = new Edge(parent(edge).job().position(), edge.on(), edge.each());
        byJob.computeIfAbsent(toJob, any -> new ArrayList<>()).add(edge);
      }
    }
    return byJob.values().stream().map(this::condition).toList();
  }

  private Map<String, Object> condition(List<Edge> parts) {
    Edge first = parts.get(0);
    List<String> records = new ArrayList<>();
    for (Edge edge : parts) {
      Calls.Call<R> parent = parent(edge);
      records.add(parent.fileName(dialect));
      records.add(edge.each() ? tasksOf(edge) : Long.toString(count(parent)));
    }
    return Map.of(
        "check",
        first.each() ? "jw_await_task" : "jw_await_job",
        "outcome",
        first.outcome(),
        "name",
        Report.quote(parent(first).job().name()),
        "records",
        records);
  }

  /** In a resumed run, a task does not wait for a parent that has no task of its index. */
  private String tasksOf(Edge edge) {
    return edge.tasks().isEmpty()
        ? "all"
        : list(Jobs.array(job(parent(edge))).orElseThrow().indices().toArray());
  }

  /** The call of {@code begin_record}, with the lines that JobRecord reads. */
  private String beginRecord(Calls.Call<R> call, List<Edge> edges) {
    JobSpec job = job(call);
    String first =
        call.script().tasks().isEmpty()
            ? ""
            : calls.getOrDefault(call.job().position(), call).fileName(dialect);
    List<String> words =
        new ArrayList<>(List.of("begin_record", folder.orElse(""), call.fileName(dialect), first));
    words.add("name " + Escapes.encode(job.name()));
    seconds(job).ifPresent(limit -> words.add("seconds " + limit));
    Jobs.array(job).ifPresent(array -> words.add("indices " + array));
    Optional<ArraySpec> numbers = recording.taskNumbers(call.script().request());
    numbers.ifPresent(array -> words.add("numbers " + array));
    for (Edge edge : edges) {
      if (edge.on() != Outcome.ANY) {
        words.add("after " + edge.outcome() + " " + parent(edge).fileName(dialect));
      }
    }
    return Shell.BASH.command(Words.texts(words));
  }

  /** The scheduler's clock starts before the script does, by as much as its prologue takes. */
  private static String nearLimit(long seconds) {
    long margin = Math.min(120, Math.max(3, seconds / 10));
    return Long.toString(Math.max(0, seconds - margin));
  }

  private static Optional<Long> seconds(JobSpec job) {
    return job.resources().timeLimit().flatMap(TimeLimit::duration).map(Duration::toSeconds);
  }

  private long count(Calls.Call<R> call) {
    return Jobs.array(job(call)).map(array -> array.indices().count()).orElse(1L);
  }

  private JobSpec job(Calls.Call<R> call) {
    return call.script().request().job();
  }

  private Calls.Call<R> parent(Edge edge) {
    return Optional.ofNullable(calls.get(edge.parent())).orElseThrow();
  }

  private static String list(int[] indices) {
    return Arrays.stream(indices).mapToObj(Integer::toString).collect(Collectors.joining(" "));
  }
}
