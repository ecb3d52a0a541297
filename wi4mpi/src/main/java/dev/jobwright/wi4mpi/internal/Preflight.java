package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The lines that run on the host before a translated step. They stop the job at the first root or
 * file that is missing, where Wi4MPI would crash or name nothing, and find what must be mounted.
 */
final class Preflight {
  private final StepContext step;
  private final Installation files;
  private final boolean onHost;
  private final Shell shell;
  private final List<String> lines = new ArrayList<>();

  /** With {@code onHost}, Wi4MPI is the host's, as the target always is. */
  Preflight(StepContext step, Installation files, boolean onHost) {
    this.step = step;
    this.files = files;
    this.onHost = onHost;
    this.shell = step.shell();
  }

  /** The folder of the target's libraries, once the lines have run. */
  Word libraryFolder() {
    return files.namedC().isPresent() ? files.libraryFolder() : Word.env(step.shellName("mpi_lib"));
  }

  /** Adds the lines to a command, and the mounts if it is to run in a container. */
  Command addTo(Command command) {
    if (onHost) {
      checkRoot(files.root(), Installation.ROOT_VARIABLE, "Wi4MPI", "root");
    }
    Mpi.Implementation target = files.target().implementation();
    files
        .targetRoot()
        .ifPresent(
            root -> checkRoot(root, Mpis.rootVariable(target), Mpis.title(target), "targetRoot"));
    if (files.namedC().isEmpty()) {
      findLibraryFolder();
    }
    checkFiles();
    Command checked = command;
    if (step.container().isPresent()) {
      for (Word path : mountedPaths()) {
        checked = checked.plusMount(Mount.of(path, path).asReadOnly());
      }
    }
    return checked.plusSetup(lines);
  }

  private void checkRoot(Word root, String variable, String title, String field) {
    if (root.equals(Word.env(variable))) {
      lines.add(
          ": \"${%s:?set it to the prefix of %s, or give translate.%s}\""
              .formatted(variable, title, field));
    }
    if (root.asText().isEmpty()) {
      Word problem =
          Word.text("The prefix of " + title + " must be absolute, with no blank or colon: ");
      lines.add(
          "case %s in [!/]* | *[[:space:]:]*) echo %s >&2; exit 1 ;; esac"
              .formatted(shell.word(root), shell.word(problem.append(root))));
    }
  }

  /** Like the wrapper, it prefers lib to lib64. Tasks read the result from their environment. */
  private void findLibraryFolder() {
    Word lib64 = files.libraryFolder().append("64");
    String variable = step.shellName("mpi_lib");
    lines.add("export " + variable + "=" + shell.word(files.libraryFolder()));
    lines.add(
        "[ -e %s ] || [ ! -e %s ] || %s=%s"
            .formatted(
                shell.word(files.cLibrary(libraryFolder())),
                shell.word(files.cLibrary(lib64)),
                variable,
                shell.word(lib64)));
  }

  private void checkFiles() {
    List<Word> needed = new ArrayList<>();
    if (onHost) {
      needed.add(files.translator());
      if (files.form() != MpiTranslation.Form.VARIABLES) {
        needed.add(files.root().append("/bin/wi4mpi"));
      }
    }
    needed.add(files.cLibrary(libraryFolder()));
    needed.add(files.fortranLibrary(libraryFolder()));
    String variable = step.shellName("file");
    lines.add("for " + variable + " in " + shell.words(needed) + "; do");
    lines.add(
        "  [ -e \"$%s\" ] || { echo \"Translation to %s needs $%s, which is missing.\" >&2; exit 1; }"
            .formatted(variable, Mpis.title(files.target().implementation()), variable));
    lines.add("done");
  }

  /** Each at its own path: Open MPI cannot be moved, and Spack's packages name each other's. */
  private Set<Word> mountedPaths() {
    Set<Word> paths = new LinkedHashSet<>();
    if (files.targetRoot().isPresent()) {
      paths.add(spackTree(files.targetRoot().get()));
      paths.add(files.targetRoot().get());
    }
    if (onHost) {
      paths.add(files.root());
    }
    Stream.concat(files.namedC().stream(), files.namedFortran().stream())
        .filter(
            library ->
                files.targetRoot().stream()
                    .noneMatch(root -> library.toString().startsWith(root + "/")))
        .forEach(paths::add);
    return paths;
  }

  /**
   * The install tree that holds the target and all it depends on, which has Spack's database at its
   * top; or else the target's root.
   */
  private Word spackTree(Word targetRoot) {
    String tree = step.shellName("mpi_tree");
    lines.add(tree + "=$(readlink -f " + shell.word(files.cLibrary(libraryFolder())) + ")");
    lines.add(
        "until [ -z \"$%1$s\" ] || [ -d \"$%1$s/.spack-db\" ]; do %1$s=${%1$s%%/*}; done"
            .formatted(tree));
    lines.add("[ -n \"$" + tree + "\" ] || " + tree + "=" + shell.word(targetRoot));
    lines.add("export " + tree);
    return Word.env(tree);
  }
}
