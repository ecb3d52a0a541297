package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.After;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Defaults;
import dev.jobwright.sdk.internal.yaml.KeyEdit;
import dev.jobwright.sdk.internal.yaml.KeyOverride;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The keys of a workflow. */
public final class WorkflowFormat {
  private record Item(JobSpec job, List<After> after) {
    void addTo(Workflow.Builder workflow) {
      if (after.isEmpty()) {
        workflow.job(job);
      } else {
        workflow.job(job, after.get(0), after.stream().skip(1).toArray(After[]::new));
      }
    }

    /** For a file whose jobs have placeholders, which have no tasks to pair. */
    Item unpaired() {
      return new Item(job, after.stream().map(one -> After.success(one.job())).toList());
    }
  }

  private record Draft(String name, List<Item> jobs) {}

  private static final List<String> OWN_KEYS = List.of("name", "after");

  private static final Codec<List<After>> AFTER = Codecs.oneOrMore(AfterFormat.AFTER);

  /** A JobSpec has no {@code after}, so this only accepts the key; {@link #readItem} reads it. */
  private static final Codec<JobSpec> JOB =
      new StatedKeysCodec(
          JobFormat.mapping()
              .key(
                  "after",
                  "Wait for these jobs. A name alone means that the job must succeed.",
                  Codec.of((node, at) -> List.of(), AFTER::write, AFTER.schema()),
                  job -> Optional.<List<After>>empty(),
                  (job, names) -> job)
              .hint("move it into \"after\", as in after: [{job: NAME, each: true}]", "each")
              .hint("move it into \"after\", as in after: [{job: NAME, on: OUTCOME}]", "on")
              .hint("did you mean after?", "dependsOn", "depends_on", "depends", "needs"));

  private static final Codec<Item> ITEM =
      Codec.of(WorkflowFormat::readItem, WorkflowFormat::writeItem, Map.of("type", "object"));

  private static final Codec<Draft> DRAFT =
      Mapping.from(new Draft("workflow", List.of()))
          .key(
              "name",
              "Give the workflow this name. The default is the file's name.",
              Codecs.TEXT,
              draft -> Optional.of(draft.name()),
              (draft, name) -> new Draft(Require.notBlank("name", name), draft.jobs()))
          .key(
              "defaults",
              "Merge these keys into every job. A job's own keys win. `name` and `after` are"
                  + " not allowed here.",
              Codec.of(
                  WorkflowFormat::checkDefaults,
                  node -> node,
                  Defaults.withoutRequired(JOB.schema())),
              draft -> Optional.<Node>empty(),
              (draft, merged) -> draft)
          .required(
              "jobs",
              "Run these jobs. Each needs a unique `name`.",
              Codecs.list(ITEM),
              Draft::jobs,
              (draft, jobs) -> new Draft(draft.name(), jobs))
          .hint(
              "move it into a job, or under defaults",
              JobFormat.mapping().allNames().toArray(String[]::new));

  public static final FileFormat<Workflow> FORMAT =
      new FileFormat<>(
          Workflow.class,
          Codec.of(WorkflowFormat::read, WorkflowFormat::write, schema()),
          (workflow, origin) -> workflow.toBuilder().with(origin).build(),
          SchedulerTargets::forWorkflows);

  private WorkflowFormat() {}

  /** Only without defaults does each job have to have all the keys that are required. */
  private static Map<String, Object> schema() {
    Map<String, Object> schema = new HashMap<>(DRAFT.schema());
    schema.put("if", Schemas.requiring(List.of("defaults")));
    schema.put("then", jobsOf(Map.of("$ref", "#/definitions/workflow/properties/defaults")));
    schema.put("else", jobsOf(JOB.schema()));
    return schema;
  }

  private static Map<String, Object> jobsOf(Map<String, Object> job) {
    return Map.of("properties", Map.of("jobs", Map.of("items", job)));
  }

  private static Node checkDefaults(Node node, Reading at) {
    Codecs.entries(node)
        .forEach(
            (key, entry) -> {
              if (OWN_KEYS.contains(key)) {
                at.key(key, entry.line())
                    .error(
                        CoreCode.CONFLICT, "jobs cannot share their " + key, "move it into a job");
              }
            });
    return node;
  }

  /** The file, with its defaults merged into each job. */
  private static Node withDefaults(Node file) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(Codecs.entries(file));
    Node.Entry jobs = entries.get("jobs");
    if (given(entries, "defaults").map(Node.Entry::value).orElse(null) instanceof Node.Table table
        && jobs != null
        && jobs.value() instanceof Node.Sequence list) {
      Map<String, Node.Entry> shared = new LinkedHashMap<>(table.entries());
      shared.keySet().removeAll(OWN_KEYS);
      Node defaults = new Node.Table(shared, table.line());
      List<Node> merged =
          list.items().stream().map(job -> Defaults.merge(JOB, job, defaults)).toList();
      entries.put("jobs", new Node.Entry(new Node.Sequence(merged, list.line()), jobs.line()));
    }
    return new Node.Table(entries, file.line());
  }

  /**
   * The file with one key overruled. {@code jobs.NAME} or {@code jobs[N]} picks a job, and a key of
   * a job alone is set in every job.
   */
  public static Node.Table override(Node.Table file, KeyOverride override) {
    String first = override.path().get(0).toString();
    if (first.equals("defaults")) {
      return KeyEdit.with(
          file,
          "defaults",
          override.setIn(
              given(file.entries(), "defaults").map(Node.Entry::value), 1, Optional.of(JOB)));
    }
    Node.Entry jobs = file.entries().get("jobs");
    if (first.equals("name")
        || (first.equals("jobs") && override.path().size() == 1)
        || jobs == null
        || !(jobs.value() instanceof Node.Sequence list)) {
      return override.setIn(file, DRAFT);
    }
    List<Node> items = new ArrayList<>(list.items());
    if (first.equals("jobs")) {
      int at = override.position(1, items.stream().map(WorkflowFormat::nameOf).toList());
      items.set(at, override.setIn(Optional.of(items.get(at)), 2, Optional.of(JOB)));
    } else {
      items.replaceAll(job -> override.setIn(Optional.of(job), 0, Optional.of(JOB)));
    }
    return KeyEdit.with(file, "jobs", new Node.Sequence(items, list.line()));
  }

  private static String nameOf(Node job) {
    return job instanceof Node.Table table
            && given(table.entries(), "name").map(Node.Entry::value).orElse(null)
                instanceof Node.Scalar name
        ? name.text()
        : "";
  }

  private static Workflow read(Node node, Reading at) {
    Draft draft = DRAFT.read(withDefaults(node), at);
    Workflow.Builder workflow = Workflow.builder(draft.name()).with(at.origin());
    boolean sound = errors(at) == 0;
    draft.jobs().forEach(item -> (sound ? item : item.unpaired()).addTo(workflow));
    try {
      return workflow.build();
    } catch (RefusedException e) {
      // If "jobs" could not be read at all, that error has been reported already.
      if (!draft.jobs().isEmpty() || errors(at) == 0) {
        for (Diagnostic error : e.errors()) {
          at.key(error.field(), error.line().orElse(node.line()))
              .error(error::code, error.message(), error.remedy());
        }
      }
      return Workflow.builder(draft.name()).job(placeholder("job")).build();
    }
  }

  /** A job with mistakes is replaced by a valid placeholder, so they cause no further errors. */
  private static Item readItem(Node node, Reading at) {
    long earlier = errors(at);
    Optional<JobSpec> job = at.attempt(() -> JOB.read(node, at));
    if (job.isEmpty()) {
      return new Item(placeholder(at.path()), List.of());
    }
    Map<String, Node.Entry> entries = Codecs.entries(node);
    boolean named = given(entries, "name").isPresent();
    if (!named) {
      at.error(
          CoreCode.MISSING_VALUE,
          "the job has no name",
          "add one, by which other jobs can wait for it");
    }
    List<After> after =
        given(entries, "after")
            .flatMap(
                entry -> {
                  Reading key = at.key("after", entry.line());
                  return key.attempt(() -> AFTER.read(entry.value(), key));
                })
            .orElse(List.of())
            .stream()
            .filter(one -> !one.job().equals(AfterFormat.NO_JOB))
            .toList();
    return new Item(
        errors(at) == earlier ? job.get() : placeholder(named ? job.get().name() : at.path()),
        after);
  }

  private static Optional<Node.Entry> given(Map<String, Node.Entry> entries, String key) {
    return Optional.ofNullable(entries.get(key)).filter(entry -> !entry.value().isNull());
  }

  private static long errors(Reading at) {
    return at.diagnostics().stream().filter(Diagnostic::isError).count();
  }

  private static JobSpec placeholder(String name) {
    return JobSpec.builder(name).step(Step.of("true")).build();
  }

  private static Node write(Workflow workflow) {
    return DRAFT.write(
        new Draft(
            workflow.name(),
            workflow.jobs().stream()
                .map(node -> new Item(node.job(), node.conditions()))
                .toList()));
  }

  private static Node writeItem(Item item) {
    Map<String, Node.Entry> job = Codecs.entries(JOB.write(item.job()));
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    entries.put("name", Objects.requireNonNull(job.get("name")));
    if (!item.after().isEmpty()) {
      entries.put("after", new Node.Entry(AFTER.write(item.after()), 0));
    }
    entries.putAll(job);
    return new Node.Table(entries, 0);
  }
}
