package dev.jobwright.core.internal.resume;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.runs.NoteLines;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's templates as lines of a run's description. */
final class KeptTemplates {
  /** A parameter by its name, or else any other use of the word. */
  private static final Pattern PARAMETER =
      Pattern.compile("\\bparams\\b(?:\\.(\\w++)(?![\\\\$@\\P{ASCII}]))?");

  private KeptTemplates() {}

  /** Only the parameters that a template may read are kept, since others could be confidential. */
  static void write(JobSubmitter submitter, List<JobSpec> jobs, StringBuilder text) {
    UserTemplates own = UserTemplates.of(submitter.templates());
    own.blocks()
        .forEach(
            (block, layout) -> text.append(NoteLines.of("block", block.name(), layout.source())));
    own.outputs()
        .forEach(
            (output, layout) ->
                text.append(NoteLines.of("template", output.name(), layout.source())));
    for (String name : parametersOf(own, submitter, jobs)) {
      own.parameter(name).ifPresent(value -> text.append(NoteLines.of("parameter", name, value)));
    }
  }

  /** The templates with what this line adds, if it is one of those that {@link #write} gives. */
  static Templates read(Templates templates, List<String> line) {
    return switch (line.get(0)) {
      case "block" -> templates.with(Templates.Block.valueOf(line.get(1)), line.get(2));
      case "template" -> templates.with(Templates.Output.valueOf(line.get(1)), line.get(2));
      case "parameter" -> templates.withParameter(line.get(1), line.get(2));
      default -> templates;
    };
  }

  private static Set<String> parametersOf(
      UserTemplates templates, JobSubmitter submitter, List<JobSpec> jobs) {
    Set<String> names = new TreeSet<>();
    boolean computed = false;
    for (Layout layout : templates.outputs().values()) {
      for (Matcher use = PARAMETER.matcher(layout.source()); use.find(); ) {
        if (use.group(1) == null) {
          computed = true;
        } else {
          names.add(use.group(1));
        }
      }
    }
    if (computed) {
      // Only rendering again tells which names a template works out.
      Function<String, Optional<String>> noting =
          name -> {
            names.add(name);
            return templates.parameter(name);
          };
      Templates watched =
          new UserTemplates(templates.blocks(), templates.outputs(), Map.of(), noting);
      jobs.forEach(submitter.with(submitter.site(), watched)::check);
    }
    return names;
  }
}
