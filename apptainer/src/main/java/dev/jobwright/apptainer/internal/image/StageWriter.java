package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.Stage;
import dev.jobwright.core.internal.stage.StageStep;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Turns the steps of one stage into its sections. */
final class StageWriter {
  private final Stage stage;
  private final BuildState state;
  private final Sections sections;
  private final BinaryOperator<String> stageOf;
  private final Report report;
  private final RunSteps runs;
  private final CopySteps copies;
  private final VariableSteps variables;

  /** Whether any step runs code, so that the stage has a %post even on scratch. */
  private final boolean hasPost;

  private boolean setsCmd;

  /**
   * A writer that fills the sections, and moves the state to the stage's end.
   *
   * @param stageOf the stage that holds the files of a copy, by its field and its {@code from}
   */
  StageWriter(
      Stage stage,
      BuildState state,
      Sections sections,
      BinaryOperator<String> stageOf,
      Report report) {
    this.stage = stage;
    this.state = state;
    this.sections = sections;
    this.stageOf = stageOf;
    this.report = report;
    this.runs = new RunSteps(state, sections);
    this.copies = new CopySteps(state, sections, report);
    this.variables = new VariableSteps(state, sections, report);
    this.hasPost =
        state.hasShell
            || stage.groups().stream().flatMap(List::stream).anyMatch(StageWriter::runsCode);
  }

  /** The file that keeps a directory or user that only the build knows. */
  static String savedAt(String what) {
    return "/.singularity.d/" + what;
  }

  /** Writes the stage. A secret's mount point must exist in every stage, whichever reads it. */
  void write(List<ImagePlan.Argument> args, Set<String> secrets) {
    sections.post.open("umask 022");
    restore("workdir", state.workdir);
    restore("user", state.user);
    if (hasPost) {
      stage
          .platform()
          .ifPresent(platform -> sections.run(Platforms.check(platform, sections.post)));
    }
    args.forEach(
        arg ->
            variables.argument(
                arg.name(), Optional.of(oneLine(arg.field(), Word.text(arg.value())))));
    for (List<StageStep> group : stage.groups()) {
      sections.post.endParagraph();
      group.forEach(this::add);
    }
    sections.post.endParagraph();
    variables.finish();
    if (stage.name().isEmpty() && state.needsRunscript()) {
      Runscript.write("steps", state, sections, report);
    }
    // Apptainer refuses a --build-arg that the file does not use.
    sections.needsPost = hasPost && (sections.needsPost || !sections.arguments.isEmpty());
    cleanUp(secrets);
  }

  private void cleanUp(Set<String> secrets) {
    if (!sections.needsPost) {
      if (sections.usesWaitingRoom) {
        sections.setup.add("rm -rf \"${SINGULARITY_ROOTFS:?}\"" + Sections.WAITING);
      }
      return;
    }
    if (sections.usesWaitingRoom) {
      sections.post.add("command -p rm -rf " + Sections.WAITING);
    }
    sections.setup.endParagraph();
    sections.setup.addFile("hide-tmp");
    sections.post.openWithFile("restore-tmp");
    if (!secrets.isEmpty()) {
      sections.setup.add("mkdir -p ." + RunSteps.SECRETS);
      secrets.forEach(id -> sections.setup.add("touch ." + RunSteps.SECRETS + "/" + id));
      sections.post.addFile("remove-secrets");
    }
  }

  private static boolean runsCode(StageStep step) {
    return !(step instanceof StageStep.Plain plain)
        || plain.instruction() instanceof Run
        || (plain.instruction() instanceof PlainInstruction other
            && (other.kind() == PlainInstruction.Kind.RUN
                || other.kind() == PlainInstruction.Kind.EXEC));
  }

  private void add(StageStep planned) {
    String field = planned.field();
    if (!(planned instanceof StageStep.Plain step)) {
      runs.installation(((StageStep.Installation) planned).code());
    } else if (step.instruction() instanceof Copy copy) {
      warnIfRelative(field, copy.destination());
      copies.add(
          field,
          copy,
          copy.from().map(from -> stageOf.apply(field, from)),
          word -> path(field, word));
    } else if (step.instruction() instanceof Run run) {
      run.commands().forEach(code -> report.text(field, code));
      runs.withMounts(run, step.shell());
    } else if (step.instruction() instanceof PlainInstruction plain) {
      plain.words().forEach(word -> report.text(field, word.toString()));
      add(field, plain, step.shell());
    } else if (step.instruction() instanceof HealthCheck check && !check.command().isEmpty()) {
      ignore(field, "Apptainer runs no health checks");
    }
  }

  private void add(String field, PlainInstruction step, Optional<List<String>> shell) {
    switch (step.kind()) {
      case RUN -> runs.code(step.texts(), shell);
      case EXEC -> runs.exec(step.texts());
      case ENV ->
          step.values()
              .forEach(
                  (name, word) ->
                      variables.variable(
                          field + "." + name, name, value(field + "." + name, word)));
      case LABEL ->
          step.values()
              .forEach(
                  (key, word) -> {
                    String place = field + "." + key;
                    variables.label(
                        place,
                        oneLine(place, Word.text(key)).asText().orElseThrow(),
                        value(place, word));
                  });
      case ARG -> {
        step.texts().forEach(name -> variables.argument(name, Optional.empty()));
        step.values()
            .forEach(
                (name, word) ->
                    variables.argument(name, Optional.of(oneLine(field + "." + name, word))));
      }
      case WORKDIR -> workdir(field, oneLine(field, step.words().get(0)));
      case USER -> user(step.words().get(0));
      case ENTRYPOINT -> {
        state.entrypoint = Optional.of(step.texts());
        // As in a Dockerfile, a new entrypoint drops a cmd that the stage has inherited.
        state.cmd = state.cmd.filter(cmd -> setsCmd);
      }
      case CMD -> {
        setsCmd = true;
        state.cmd = Optional.of(step.texts());
      }
      case COMMENT ->
          step.texts()
              .get(0)
              .lines()
              .forEach(
                  line -> sections.post.add(("# " + line.replace("{{", "{ {")).stripTrailing()));
      case EXPOSE -> {} // Apptainer shares the node's network, so every port is open already.
      case STOP_SIGNAL -> ignore(field, "Apptainer passes on each signal as it is");
      case VOLUME ->
          report.warning(
              CoreCode.IGNORED,
              field,
              "Apptainer has no volumes, and its images are read-only",
              "mount a directory there in the job");
      case RUN_SHELL -> {}
    }
  }

  private void workdir(String field, Word written) {
    warnIfRelative(field, written);
    Word directory = path(field, written);
    Word current = state.workdir.orElse(BuildState.ROOT_DIRECTORY);
    Optional<String> fixed =
        directory
            .asText()
            .flatMap(
                text ->
                    text.startsWith("/")
                        ? Optional.of(text)
                        : current.asText().map(from -> from + "/" + text));
    if (fixed.isPresent()) {
      state.workdir = Optional.of(Word.text(SourcePath.normalized(fixed.get())));
    } else {
      sections.run(
          sections.post.function("set_workdir")
              + (" " + DefinitionSyntax.word(current))
              + (" " + DefinitionSyntax.word(directory)));
      state.workdir = Optional.of(save("workdir"));
    }
    String path = DefinitionSyntax.word(state.workdir.get());
    if (!state.hasShell) {
      sections.setup.add(sections.setup.function("copy_files") + " " + path + "/");
    } else if (state.user.isEmpty()) {
      sections.run("command -p mkdir -p " + path);
    } else {
      sections.run(
          sections.post.function("copy_files")
              + " -o "
              + state.owner().orElseThrow()
              + " "
              + path
              + "/");
    }
  }

  private void user(Word written) {
    Word user = state.variables.resolved(written);
    if (user.asText().isPresent()) {
      state.user =
          Optional.of(user).filter(name -> !name.toString().matches("(root|0)(:(root|0))?"));
    } else {
      sections.run("jobwright_user=" + DefinitionSyntax.word(user));
      state.user = Optional.of(save("user"));
    }
  }

  /** Writes the variable to a file, for the runscript and for stages that build on this one. */
  private Word save(String what) {
    sections.run("printf '%s\\n' \"$jobwright_" + what + "\" >" + savedAt(what));
    return Word.env("jobwright_" + what);
  }

  private void restore(String what, Optional<Word> value) {
    if (value.filter(word -> word.asText().isEmpty()).isPresent()) {
      sections.post.open("IFS= read -r jobwright_" + what + " <" + savedAt(what));
    }
  }

  /** A path with what is known of its variables. Without a shell, all of them must be. */
  private Word path(String field, Word word) {
    report.text(field, word.toString());
    return state.hasShell ? state.variables.resolved(word) : atDefaults(field, word);
  }

  private Word value(String field, Word word) {
    return hasPost ? oneLine(field, word) : atDefaults(field, oneLine(field, word));
  }

  private Word atDefaults(String field, Word word) {
    Variables.Value value = state.variables.valueOf(word);
    if (!value.fixed()) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "scratch has no shell to read --build-arg, so this stays " + Report.quote(value.text()),
          "to change it, change the argument's default and render again");
    }
    return Word.text(value.text());
  }

  private Word oneLine(String field, Word word) {
    if (report.text(field, word.toString()).contains("\n")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a line feed cannot be written here",
          "put the text into a file, and copy that");
    }
    return word;
  }

  private void warnIfRelative(String field, Word path) {
    if (state.workdir.isEmpty() && Words.isRelative(path) && !state.origin.equals(Header.SCRATCH)) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "Apptainer does not know the base's working directory, so "
              + Report.quote(path)
              + " counts from /",
          "write an absolute path, or put a \"workdir\" step with one first");
    }
  }

  private void ignore(String field, String reason) {
    report.note(
        CoreCode.IGNORED, field, reason, "keep it if the image is also built from a Dockerfile");
  }
}
