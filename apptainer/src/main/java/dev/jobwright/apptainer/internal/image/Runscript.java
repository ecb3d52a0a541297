package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.stream.Stream;

/** Writes what {@code apptainer run} starts: the entrypoint and cmd, in the working directory. */
final class Runscript {
  private static final String PATH = "/.singularity.d/runscript";

  /** Marks the line that an image built on this one has to remove. */
  private static final String WORKDIR = " # workdir";

  private Runscript() {}

  static void write(String field, BuildState state, Sections sections, Report report) {
    List<String> lines = sections.runscript;
    if (state.hasShell) {
      state.workdir.ifPresent(directory -> lines.add(enter(directory) + WORKDIR));
    } else if (state.workdir.isPresent()) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "without a shell in the image, \"apptainer run\" cannot enter the working directory",
          "pass it with --pwd");
    }
    state
        .cmd
        .filter(cmd -> !cmd.isEmpty())
        .ifPresent(cmd -> lines.add(command("[ $# -gt 0 ] || set --", cmd)));
    if (state.entrypoint.isEmpty() && !state.origin.equals(Header.SCRATCH)) {
      callBase(field, state, sections, report);
      return;
    }
    lines.add(command("exec", state.entrypoint.orElse(List.of())) + " \"$@\"");
    if (!state.hasShell) {
      // The last line must begin in the first column.
      lines.add("exit");
      lines.add(
          "# A script with this line is run by Apptainer's own shell, so the image needs none.\n"
              + "eval \"set ${SINGULARITY_OCI_RUN}\"");
    }
  }

  private static String command(String start, List<String> words) {
    return DefinitionSyntax.command(
        Stream.concat(Stream.of(start), words.stream().map(DefinitionSyntax::forOwnShell))
            .toList());
  }

  private static String enter(Word directory) {
    return directory
        .asText()
        .map(text -> "cd " + DefinitionSyntax.quote(text) + " || exit")
        .orElse("cd \"$(command -p cat " + StageWriter.savedAt("workdir") + ")\" || exit");
  }

  private static void callBase(String field, BuildState state, Sections sections, Report report) {
    if (state.cmd.filter(List::isEmpty).isPresent()) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "Apptainer cannot remove the base's cmd and keep its entrypoint",
          "add an \"entrypoint\" step, which removes both");
    }
    // A base that is Apptainer's may have put aside the runscript of its own base.
    boolean own = state.origin.isApptainers();
    String saved =
        PATH
            + (own
                ? "." + Integer.toHexString(state.origin.from().orElse("").hashCode())
                : ".base");
    if (own) {
      sections.run("test ! -e " + saved);
    }
    sections.run("command -p mv " + PATH + " " + saved);
    if (own && state.workdir.isPresent()) {
      sections.run("command -p sed -i '/^ *cd .*" + WORKDIR + "$/d' " + saved);
    }
    // Without the variable, the base's runscript hands each argument to a shell.
    sections.runscript.add("SINGULARITY_NO_EVAL=1 exec " + saved + " \"$@\"");
  }
}
