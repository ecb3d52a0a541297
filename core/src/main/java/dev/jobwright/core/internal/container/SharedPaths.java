package dev.jobwright.core.internal.container;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;

/** The calls that make the node's paths work in a container, under the same names. */
public final class SharedPaths {
  public static final Word CURRENT_DIRECTORY = Words.shell("\"$PWD\"");

  /** The job's directory, once a step has changed to its own. */
  public static final Word JOB_DIRECTORY = Words.shell("\"${OLDPWD:-$PWD}\"");

  /** The shell function that the calls use. It needs {@link StepContainer#BIND_PATH}. */
  public static final ShellFunction FUNCTION =
      ShellFunction.load(
          ResourceFiles.of(file -> SharedPaths.class.getResourceAsStream(file)), "share_path");

  private SharedPaths() {}

  /** The call for a path that is there already, if at all. */
  public static String existing(Word path) {
    return FUNCTION.call(List.of(path));
  }

  /** The calls for the job's input and output files. */
  public static List<String> files(StepContainer container) {
    JobSpec job = container.step().job();
    List<String> calls = new ArrayList<>();
    for (int i = 0; i < job.inputFiles().size(); i++) {
      Word path = job.inputFiles().get(i);
      // A relative one may be a link that leads out of the job's directory.
      if (container.startsInTaskDirectory() || !Words.isRelative(path)) {
        calls.add(
            FUNCTION.call(
                List.of(onNode(container, "files.in[" + i + "]", path), Word.text("input"))));
      }
    }
    for (int i = 0; i < job.outputFiles().size(); i++) {
      Word path = job.outputFiles().get(i).path();
      if (!Words.isRelative(path)
          || (container.startsInTaskDirectory() && path.toString().contains("/"))) {
        calls.add(
            FUNCTION.call(
                List.of(onNode(container, "files.out[" + i + "]", path), Word.text("output"))));
      }
    }
    return calls;
  }

  /** A variable may be set only later, or only in the container, so it may be empty here. */
  private static Word onNode(StepContainer container, String field, Word path) {
    Word lenient =
        Words.replace(
            container.step().resolve(field, path),
            part ->
                part.kind() == WordPart.Kind.ENV && part.fallback() == null
                    ? Word.env(part.value(), "")
                    : Words.of(part));
    return Words.isRelative(path) && container.startsInStepDirectory()
        ? JOB_DIRECTORY.append("/").append(lenient)
        : lenient;
  }
}
