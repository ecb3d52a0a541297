package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.regex.Pattern;

/** Reports the translations that Wi4MPI cannot carry out. */
public final class TranslationRules {
  /** Wi4MPI's scripts and the loader's lists split at these, or expand them. */
  private static final Pattern SPLITS_PATH = Pattern.compile("[\\s:;*?\\[]");

  private static final Pattern SPLITS_OPTION = Pattern.compile("[\\s*?\\[]");

  /** Mounted from the host, these would hide the image's own programs. */
  private static final Pattern SYSTEM_PREFIX = Pattern.compile("/+(usr/*(local/*)?)?");

  private final MpiTranslation translation;
  private final Installation files;
  private final String prefix;
  private final Report report;

  /** The prefix is the path of the translation's fields, with its dot. */
  public TranslationRules(
      MpiTranslation translation, Installation files, String prefix, Report report) {
    this.translation = translation;
    this.files = files;
    this.prefix = prefix;
    this.report = report;
  }

  /** The checks that apply with or without a job. */
  public void check() {
    checkPath(prefix + Installation.rootField(translation), files.root(), report);
    files.targetRoot().ifPresent(root -> checkPath(prefix + "targetRoot", root, report));
    files.namedC().ifPresent(library -> checkPath(prefix + "to.libraries.c", library, report));
    files
        .namedFortran()
        .ifPresent(library -> checkPath(prefix + "to.libraries.fortran", library, report));
    if (translation.target().cLibrary().isPresent()
        && files.form() != MpiTranslation.Form.VARIABLES) {
      conflict(
          "form",
          "Wi4MPI's scripts look for the libraries under the root, and discard those named here",
          "use \"form: variables\", or remove the libraries");
    }
    if (translation.target().mpirun().isPresent() && files.form() == MpiTranslation.Form.MPIRUN) {
      conflict(
          "form",
          "Wi4MPI's mpirun calls bin/mpirun under the root, not the launcher named here",
          "use \"form: wrapper\", or remove the mpirun");
    }
    if (files.isMpc()) {
      report.warning(
          CoreCode.UNSUPPORTED,
          prefix + "to",
          "translation to MPC is untried, and Wi4MPI from 3.7 on does not preload what MPC needs",
          "check the world size in a small run first");
    }
  }

  /** The further checks for a job's step. */
  void checkIn(StepContext step, Launch launch) {
    if (files.form() == MpiTranslation.Form.MPIRUN) {
      checkOwnLauncher(step, launch);
    }
    if (step.container().isEmpty()) {
      if (translation.imageRoot().isPresent()) {
        conflict("imageRoot", "the step has no container", "add one, or give \"root\" instead");
      }
      return;
    }
    if (translation.imageRoot().isEmpty()) {
      checkMountable("root", files.root());
    }
    files.targetRoot().ifPresent(root -> checkMountable("targetRoot", root));
    if (files.targetRoot().isEmpty() && step.launchesInContainer()) {
      conflict(
          "targetRoot",
          "the launcher runs in the container, and without a root the host's is not there",
          "give the target's prefix, or use \"scope: rank\"");
    }
    if (translation.imageRoot().isPresent()
        && files.targetRoot().isPresent()
        && (files.root() + "/").startsWith(files.targetRoot().get() + "/")) {
      conflict(
          "imageRoot",
          "the host's MPI is mounted over the image's Wi4MPI",
          "install one of the two under another prefix");
    }
  }

  private void checkOwnLauncher(StepContext step, Launch launch) {
    String remedy = "use \"form: wrapper\"";
    if (launch.launcher() != Launcher.MPIRUN) {
      conflict("form", "Wi4MPI's mpirun is the launcher, but the step names another", remedy);
    }
    if (step.container().isPresent() && !step.launchesInContainer()) {
      conflict(
          "form",
          "Wi4MPI's mpirun would translate the container engine, not the program inside",
          remedy + ", or \"scope: step\" on one node");
    }
    if (step.step().debugger().isPresent()) {
      conflict("form", "a debugger cannot get between Wi4MPI's mpirun and the program", remedy);
    }
    if (step.platform().forwardedSignal().isPresent()) {
      conflict(
          "form", "Wi4MPI's mpirun would die of the warning signal, and not pass it on", remedy);
    }
    List<Word> options = step.step().launcherOptions();
    for (int i = 0; i < options.size(); i++) {
      if (holds(options.get(i), SPLITS_OPTION) || Words.parts(options.get(i)).isEmpty()) {
        report.error(
            CoreCode.CANNOT_ENCODE,
            step.field("launcherOptions[" + i + "]"),
            "Wi4MPI's mpirun would split, expand or drop " + Report.quote(options.get(i)),
            remedy);
      }
    }
  }

  /** Reports a path that Wi4MPI cannot use. */
  public static void checkPath(String field, Word path, Report report) {
    if (holds(path, SPLITS_PATH)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "Wi4MPI and the loader would split or expand " + Report.quote(path),
          "reach it through a path without blanks and without any of : ; * ? [");
    }
  }

  private void checkMountable(String field, Word root) {
    if (root.asText().filter(SYSTEM_PREFIX.asMatchPredicate()).isPresent()) {
      conflict(
          field,
          "mounting the host's " + root + " would hide the image's own",
          "use an installation that has a prefix to itself");
    }
  }

  private void conflict(String field, String message, String remedy) {
    report.error(CoreCode.CONFLICT, prefix + field, message, remedy);
  }

  private static boolean holds(Word word, Pattern characters) {
    return Words.parts(word).stream()
        .map(part -> part.fallback() == null ? part.value() : part.fallback())
        .anyMatch(text -> characters.matcher(text).find());
  }
}
