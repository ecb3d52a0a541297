package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Writes copies. Apptainer copies before it runs any code, so the files wait in a directory of
 * their own until their step. Those of the build's folder come through %setup, because %files
 * follows symbolic links and changes modes.
 */
final class CopySteps {
  private final BuildState state;
  private final Sections sections;
  private final Report report;
  private int count;

  CopySteps(BuildState state, Sections sections, Report report) {
    this.state = state;
    this.sections = sections;
    this.report = report;
  }

  /**
   * Adds a copy.
   *
   * @param stage the stage that holds its sources, if any
   * @param values what becomes of the variables in a path
   */
  void add(String field, Copy copy, Optional<String> stage, UnaryOperator<Word> values) {
    sections.usesWaitingRoom = true;
    Word destination = values.apply(copy.destination());
    if (copy.sources().size() > 1 || copy.glob()) {
      destination = destination.toString().endsWith("/") ? destination : destination.append("/");
    }
    String target = options(field, copy) + DefinitionSyntax.word(destination);
    for (Word written : copy.sources()) {
      String waiting = Sections.WAITING + "/" + ++count;
      Word source = values.apply(written);
      if (Words.leadingText(source).matches("(?s)https?://.*")) {
        place(target, download(field, source, waiting));
        continue;
      }
      SourcePath path = SourcePath.of(source, copy.glob());
      if (stage.isPresent()) {
        List<String> line = path.fromStage(waiting);
        sections.copyFrom(stage.get(), line.get(0), line.get(1));
      } else {
        sections.setup.add(
            sections.setup.function("stage_files")
                + (copy.add() ? " -x " : " ")
                + waiting
                + " "
                + String.join(" ", path.inFolder()));
      }
      place(target, path.below(waiting));
    }
  }

  private List<String> download(String field, Word url, String waiting) {
    Variables.Value value = state.variables.valueOf(url);
    if (!value.fixed()) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "Apptainer downloads before any step, so the address stays " + Report.quote(value.text()),
          "for --build-arg or the base to change it, download in a \"run\" step");
    }
    String name = value.text().replaceFirst("(?s)[?#].*", "").replaceFirst("(?s).*/", "");
    String file =
        DefinitionSyntax.quote(waiting + "/" + (name.matches("\\.*") ? "download" : name));
    sections.setup.add(
        DefinitionSyntax.command(
            List.of(
                sections.setup.function("download"), DefinitionSyntax.quote(value.text()), file)));
    return List.of(file);
  }

  private String options(String field, Copy copy) {
    StringBuilder options = new StringBuilder();
    Word destination = copy.destination();
    if (!Words.leadingText(destination).startsWith("/")) {
      state.workdir.ifPresent(
          directory -> options.append("-C " + DefinitionSyntax.word(directory) + " "));
    }
    copy.owner().ifPresent(owner -> options.append("-o " + withGroup(owner) + " "));
    copy.mode().ifPresent(mode -> options.append("-m " + mode + " "));
    if (!state.hasShell && copy.owner().filter(owner -> !owner.matches("[\\d:]+")).isPresent()) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "before the first \"run\" on scratch, nothing can look up the owner's name",
          "write the owner as numbers, such as 1000:1000");
    }
    return options + (Words.leadingText(destination).matches("(?s)[^-].*") ? "" : "-- ");
  }

  /** The owner for {@code chown}, which changes no group unless it is told to. */
  static String withGroup(String owner) {
    return owner.contains(":") ? owner : owner + ":" + (owner.matches("\\d+") ? owner : "");
  }

  private void place(String target, List<String> sources) {
    Script script = state.hasShell ? sections.post : sections.setup;
    sections.needsPost |= state.hasShell;
    List<String> words = new ArrayList<>(List.of(script.function("copy_files"), target));
    sources.forEach(source -> words.add(state.hasShell ? source : Sections.ROOT + source));
    script.add(DefinitionSyntax.command(words));
  }
}
