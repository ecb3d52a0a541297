package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.statement.SubmitCommand;
import dev.jobwright.condor.internal.statement.SubmitTemplateCheck;
import dev.jobwright.condor.internal.syntax.SubmitQuoting;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fills the template of a submit file. The values that it gives are API: see docs/templates.md. */
public final class SubmitLayout {
  /** The template, which users may replace. */
  public static final OutputTemplate TEMPLATE =
      OutputTemplate.replaceable(
          ResourceFiles.of(file -> SubmitLayout.class.getResourceAsStream(file)),
          Templates.Output.CONDOR);

  /**
   * What {@code ${queue}} prints at first. The queue statement defines only the macros that the
   * file reads, so it is written after the template has run. No value can hold a NUL.
   */
  private static final String QUEUE_MARK = "\0queue";

  private SubmitLayout() {}

  static String render(SubmitContext context, Templates templates) {
    Report report = context.report();
    List<SubmitCommand> all = context.natives().merge(context.commands().all(), report);
    List<SubmitCommand> directives =
        all.stream().takeWhile(command -> !command.beginsQueueSection()).toList();
    Map<String, Object> values =
        Map.of(
            "directives",
            directives.stream().map(SubmitLayout::values).toList(),
            "queue",
            new Encoded(QUEUE_MARK));
    String text =
        TEMPLATE.render(
            templates, context.job(), SubmitFile.TARGET, values, new SubmitQuoting(), report);
    if (TEMPLATE.isReplacedIn(templates)) {
      // What a user's block does with its content is not checked.
      boolean inBlock = TEMPLATE.passesToBlock(Templates.Block.DIRECTIVES, templates);
      new SubmitTemplateCheck(TEMPLATE.field(), report)
          .check(text, QUEUE_MARK, inBlock ? List.of() : directives);
    }
    List<String> queue = new ArrayList<>();
    all.subList(directives.size(), all.size()).forEach(command -> queue.add(command.text()));
    if (!context.natives().hasAny("queue")) {
      queue.addAll(context.queue().lines(text + String.join("\n", queue)));
    } else if (Jobs.array(context.job()).isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          "condor.commands.queue",
          "the job's "
              + (context.job().rows().isEmpty() ? "array" : "rows")
              + " already make a queue statement",
          "keep one of the two");
    }
    return text.replace(QUEUE_MARK, String.join("\n", queue));
  }

  private static Map<String, Object> values(SubmitCommand command) {
    return Map.of(
        "name", command.name(),
        "value", command.value(),
        "text", new Encoded(command.text()),
        "group", Spelling.of(command.group().name()));
  }
}
