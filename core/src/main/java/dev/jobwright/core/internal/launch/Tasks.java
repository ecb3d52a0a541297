package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prepares a command for the launcher that starts it on each task. */
public final class Tasks {
  private Tasks() {}

  /**
   * The command to put a launcher's words in front of. Lines for each task travel as a shell
   * function. So do words that read a task's own variables.
   */
  public static Command forLauncher(Command inner, StepContext step) {
    Command task = inner.withEnvDelivered();
    if (task.taskSetup().isEmpty() && !TaskVariables.areRead(task.words(), step)) {
      return LoneColons.hidden(task, step);
    }
    String function = step.shellName("task");
    List<String> definition =
        LaunchTemplates.TASK.lines(
            Map.of(
                "exported",
                Encoded.each(TaskVariables.assignedBySetUp(step)),
                "name",
                function,
                "preparation",
                Encoded.each(task.taskSetup()),
                "exec",
                !task.callsFunction(),
                "command",
                Encoded.each(task.lines(step.shell(), List.of()))),
            step.shell());
    String needed =
        task.helpers().stream()
            .map(ShellFunction::name)
            .filter(name -> mentions(definition, name) || !mentions(task.setup(), name))
            .map(name -> name + " ")
            .collect(Collectors.joining());
    Word call =
        Words.shell(
            "\"$("
                + jobValues(definition)
                + "declare -f "
                + needed
                + function
                + "); "
                + function
                + "\"");
    return task.withoutTaskSetup()
        .withWords(Copies.plus(Words.texts("bash", "-c"), call))
        .plusSetup(definition);
  }

  /** The job's values travel with the function, since a launcher may pass no variable on. */
  private static String jobValues(List<String> definition) {
    String names =
        JobExtent.REFERENCES.stream()
            .flatMap(kind -> kind.ownVariable().stream())
            .filter(name -> mentions(definition, "${" + name + "?}"))
            .collect(Collectors.joining(" "));
    return names.isEmpty() ? "" : "declare -p " + names + "; ";
  }

  /** A helper that only the job's own shell calls need not travel. */
  private static boolean mentions(List<String> lines, String helper) {
    return lines.stream().anyMatch(line -> line.contains(helper));
  }
}
