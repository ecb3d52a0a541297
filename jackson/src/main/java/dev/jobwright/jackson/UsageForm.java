package dev.jobwright.jackson;

import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.Usage;
import dev.jobwright.sdk.internal.format.Parts;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** A job's usage. What is not known is left out. */
final class UsageForm {
  private UsageForm() {}

  static Usage read(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    Usage.Builder usage = Usage.builder(fields.required("id", RunForms.ID.reader()));
    fields.optional("submitted", UsageForm::instant).ifPresent(usage::submitted);
    fields.optional("started", UsageForm::instant).ifPresent(usage::started);
    fields.optional("ended", UsageForm::instant).ifPresent(usage::ended);
    fields.optional("elapsedSeconds", UsageForm::duration).ifPresent(usage::elapsed);
    fields.optional("cpuSeconds", UsageForm::duration).ifPresent(usage::cpuTime);
    fields.optional("peakMemoryBytes", UsageForm::memory).ifPresent(usage::peakMemory);
    fields.optional("nodes", Fields.list(Fields::text)).ifPresent(usage::nodes);
    fields.optional("cause", RunForms.CAUSE.reader()).ifPresent(usage::cause);
    fields.optional("suggestion", Parts.RESOURCES::read).ifPresent(usage::suggestion);
    fields.optional("tasks", Fields.table(Fields::index, UsageForm::read)).ifPresent(usage::tasks);
    return usage.build();
  }

  static void write(Usage usage, Output out) throws IOException {
    out.begin();
    out.text("id", usage.id().toString());
    out.text("submitted", usage.submitted().map(Instant::toString));
    out.text("started", usage.started().map(Instant::toString));
    out.text("ended", usage.ended().map(Instant::toString));
    out.number("elapsedSeconds", usage.elapsed().map(UsageForm::seconds));
    out.number("cpuSeconds", usage.cpuTime().map(UsageForm::seconds));
    out.number("peakMemoryBytes", usage.peakMemory().map(peak -> BigDecimal.valueOf(peak.bytes())));
    out.listIfAny("nodes", usage.nodes(), Output.TEXT);
    out.text("cause", usage.cause().map(RunForms::textOf));
    Optional<Resources> suggestion = usage.suggestion();
    if (suggestion.isPresent()) {
      out.node("suggestion", Parts.RESOURCES.write(suggestion.get()));
    }
    if (!usage.tasks().isEmpty()) {
      out.table("tasks", usage.tasks(), UsageForm::write);
    }
    out.end();
  }

  private static BigDecimal seconds(Duration duration) {
    return BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
  }

  private static Duration duration(Node node, Reading at) {
    return Fields.number(
        node,
        at,
        "a number of seconds",
        seconds -> {
          BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
          BigDecimal nanos = seconds.subtract(whole).movePointRight(9);
          return Duration.ofSeconds(
              whole.longValueExact(), nanos.setScale(0, RoundingMode.HALF_UP).longValueExact());
        });
  }

  private static Memory memory(Node node, Reading at) {
    return Memory.ofBytes(Fields.number(node, at, "a number of bytes", BigDecimal::longValueExact));
  }

  private static Instant instant(Node node, Reading at) {
    String text = Fields.text(node, at);
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw Require.invalid(
          "", Report.quote(text) + " is not a time", "write it as 2026-01-31T09:30:00Z");
    }
  }
}
