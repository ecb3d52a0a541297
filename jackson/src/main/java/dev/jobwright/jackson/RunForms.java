package dev.jobwright.jackson;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.Usage;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/** The forms of ids, states and diagnostics, and the list of all that a run gives. */
final class RunForms {
  static final Form<JobId> ID = text(JobId.class, JobId::parse);
  static final Form<JobState> STATE = choice(JobState.class);
  static final Form<FailureCause> CAUSE = choice(FailureCause.class);
  static final Form<LogPosition> POSITION = text(LogPosition.class, LogPosition::parse);
  private static final Form<Diagnostic.Severity> SEVERITY = choice(Diagnostic.Severity.class);

  static final List<Form<?>> KEYS = List.of(ID, STATE, CAUSE, SEVERITY);

  static final List<Form<?>> ALL =
      List.of(
          ID,
          STATE,
          CAUSE,
          POSITION,
          SEVERITY,
          new Form<>(JobStatus.class, StatusForms::readStatus, StatusForms::writeStatus),
          new Form<>(ListedJob.class, StatusForms::readListed, StatusForms::writeListed),
          new Form<>(WorkflowStatus.class, StatusForms::readWorkflow, StatusForms::writeWorkflow),
          new Form<>(Usage.class, UsageForm::read, UsageForm::write),
          new Form<>(LogChunk.class, LogForms::readChunk, LogForms::writeChunk),
          new Form<>(LogChunk.Part.class, LogForms::readPart, LogForms::writePart),
          new Form<>(Diagnostic.class, RunForms::readDiagnostic, RunForms::writeDiagnostic));

  private RunForms() {}

  /** The string of a value that has one of the {@link #KEYS} forms. */
  static String textOf(Object value) {
    return value instanceof Enum<?> constant ? Spelling.of(constant.name()) : value.toString();
  }

  private static <T> Form<T> text(Class<T> type, Function<String, T> parse) {
    return new Form<>(type, Fields.parsed(parse), (value, out) -> out.writeText(textOf(value)));
  }

  private static <E extends Enum<E>> Form<E> choice(Class<E> type) {
    Codec<E> names = Codecs.choice(type);
    return new Form<>(type, names::read, (value, out) -> out.writeText(textOf(value)));
  }

  private static Diagnostic readDiagnostic(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    Diagnostic diagnostic =
        Diagnostic.of(
            fields.required("severity", SEVERITY.reader()),
            fields.required("code", Fields::text),
            fields.optional("field", Fields::text).orElse(""),
            fields.required("message", Fields::text),
            fields.required("remedy", Fields::text));
    OptionalInt line =
        fields.optional("line", Fields::integer).stream().mapToInt(n -> n).findFirst();
    return fields
        .optional("file", Fields::text)
        .<Diagnostic>map(file -> Finding.from(diagnostic).at(file, line))
        .orElse(diagnostic);
  }

  private static void writeDiagnostic(Diagnostic diagnostic, Output out) throws IOException {
    out.begin();
    out.text("severity", textOf(diagnostic.severity()));
    out.text("code", diagnostic.code());
    out.text("field", diagnostic.field());
    out.text("message", diagnostic.message());
    out.text("remedy", diagnostic.remedy());
    out.text("file", diagnostic.file());
    out.number("line", diagnostic.line());
    out.end();
  }
}
