package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The lines that run on the host before a translated step. They check its roots and files, and find
 * the paths that a container has to mount.
 */
final class Preflight {
  /** A line of 120 columns also holds the call, and the rest of a library's path. */
  private static final int LONGEST_INLINE_PATH = 40;

  private final StepContext step;
  private final Installation files;
  private final boolean onHost;
  private final Shell shell;

  /**
   * With {@code onHost}, Wi4MPI is installed on the host, not in the image. The target always is.
   */
  Preflight(StepContext step, Installation files, boolean onHost) {
    this.step = step;
    this.files = files;
    this.onHost = onHost;
    this.shell = step.shell();
  }

  /** The directory of the target's libraries, once the lines have run. */
  Word libraryDirectory() {
    return files.namedC().isPresent()
        ? files.libraryDirectory()
        : Word.env(step.shellName("mpi_lib"));
  }

  /** Adds the lines to a command, and the mounts if it is to run in a container. */
  Command addTo(Command command) {
    Command checked =
        command.plusSetup(Wi4mpiResources.PREFLIGHT.lines(values(), shell)).plusHelpers(helpers());
    if (step.container().isPresent()) {
      for (Word path : mountedPaths()) {
        checked = checked.plusMount(Mount.of(path, path).asReadOnly());
      }
    }
    return checked;
  }

  private List<ShellFunction> helpers() {
    List<ShellFunction> helpers = new ArrayList<>();
    if (!rootsToCheck().isEmpty()) {
      helpers.add(Wi4mpiResources.REQUIRE_PREFIX);
    }
    if (files.namedC().isEmpty()) {
      helpers.add(Wi4mpiResources.FIND_LIBRARY_DIRECTORY);
    }
    helpers.add(Wi4mpiResources.REQUIRE_FILE);
    if (mountsTargetRoot()) {
      helpers.add(Wi4mpiResources.FIND_INSTALL_TREE);
    }
    return helpers;
  }

  private Map<String, Object> values() {
    Map<String, Object> values = new HashMap<>();
    values.put("roots", rootsToCheck());
    values.put(
        "longPaths",
        Stream.concat(Stream.of(files.root(), files.libraryDirectory()), files.namedC().stream())
            .anyMatch(path -> shell.word(path).length() > LONGEST_INLINE_PATH));
    values.put("target", encoded(Word.text(Mpis.title(files.target().implementation()))));
    values.put("requiredFiles", requiredFiles().stream().map(this::encoded).toList());
    if (files.namedC().isEmpty()) {
      values.put(
          "search",
          Map.of(
              "variable", step.shellName("mpi_lib"),
              "lib", encoded(files.libraryDirectory()),
              "library", files.cLibraryName(),
              "exported", files.form() == MpiTranslation.Form.VARIABLES));
    }
    if (mountsTargetRoot()) {
      values.put("tree", step.shellName("mpi_tree"));
      values.put("cLibrary", encoded(files.cLibrary(libraryDirectory())));
      values.put("targetRoot", encoded(files.targetRoot().orElseThrow()));
    }
    return values;
  }

  private boolean mountsTargetRoot() {
    return step.container().isPresent() && files.targetRoot().isPresent();
  }

  /** The roots that are known only at run time. {@link TranslationRules} has checked the others. */
  private List<Map<String, Object>> rootsToCheck() {
    List<Map<String, Object>> roots = new ArrayList<>();
    if (onHost && files.root().asText().isEmpty()) {
      roots.add(root(files.root(), Installation.ROOT_VARIABLE, "Wi4MPI", "root"));
    }
    Mpi.Implementation target = files.target().implementation();
    files
        .targetRoot()
        .filter(path -> path.asText().isEmpty())
        .ifPresent(
            path ->
                roots.add(root(path, Mpis.rootVariable(target), Mpis.title(target), "targetRoot")));
    return roots;
  }

  private Map<String, Object> root(Word path, String defaultVariable, String title, String field) {
    Map<String, Object> root =
        Map.of(
            "path",
            encoded(path),
            "name",
            encoded(Word.text(title)),
            "title",
            title,
            "field",
            field);
    return path.equals(Word.env(defaultVariable))
        ? Copies.plus(root, "variable", defaultVariable)
        : root;
  }

  private List<Word> requiredFiles() {
    List<Word> required = new ArrayList<>();
    if (onHost) {
      required.add(files.translator());
      if (files.form() != MpiTranslation.Form.VARIABLES) {
        required.add(files.wrapper());
      }
    }
    required.add(files.cLibrary(libraryDirectory()));
    required.add(files.fortranLibrary(libraryDirectory()));
    return required;
  }

  private Encoded encoded(Word word) {
    return new Encoded(shell.word(word));
  }

  /**
   * Each keeps its path: Open MPI is not relocatable, and Spack's packages link by absolute path.
   */
  private Set<Word> mountedPaths() {
    Set<Word> paths = new LinkedHashSet<>();
    if (files.targetRoot().isPresent()) {
      paths.add(Word.env(step.shellName("mpi_tree")));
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
}
