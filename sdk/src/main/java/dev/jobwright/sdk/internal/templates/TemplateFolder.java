package dev.jobwright.sdk.internal.templates;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of the user's templates: whole outputs and blocks, each in a file named after it. */
public final class TemplateFolder {
  private static final List<Enum<?>> KNOWN =
      Stream.<Enum<?>>concat(
              Stream.of(Templates.Output.values()), Stream.of(Templates.Block.values()))
          .toList();

  /** Notepad adds .txt. Names that begin with ._ or .# are macOS's metadata and Emacs's locks. */
  private static final Pattern TEMPLATE_FILE =
      Pattern.compile("(?is)(?!\\.[_#])(.*)\\.ftl(?:\\.txt)?");

  private final Path folder;
  private final Map<Enum<?>, String> texts;
  private final Templates templates;

  private TemplateFolder(Path folder, Map<Enum<?>, String> texts, Templates templates) {
    this.folder = folder;
    this.texts = texts;
    this.templates = templates;
  }

  /** Throws, with the first mistake of each file, if any has one or the folder has no template. */
  public static TemplateFolder read(Path folder) {
    Map<Enum<?>, String> texts = new LinkedHashMap<>();
    List<Diagnostic> errors = new ArrayList<>();
    Templates templates = Templates.standard();
    for (Enum<?> template : KNOWN) {
      Path file = file(folder, template);
      if (!Files.exists(file)) {
        continue;
      }
      try {
        String text = TextFiles.read(file);
        texts.put(template, text);
        templates =
            template instanceof Templates.Block block
                ? templates.with(block, text)
                : templates.with((Templates.Output) template, text);
      } catch (RefusedException e) {
        e.diagnostics()
            .forEach(error -> errors.add(Finding.from(error).at(file.toString(), error.line())));
      }
    }
    if (!errors.isEmpty()) {
      throw new RefusedException(errors);
    }
    TemplateFolder read = new TemplateFolder(folder, texts, templates);
    if (texts.isEmpty()) {
      Diagnostic empty =
          Finding.of(
                  Severity.ERROR,
                  FileCode.UNREADABLE_FILE,
                  "",
                  Files.isDirectory(folder)
                      ? "there is no template in this folder"
                      : "there is no such folder",
                  "name a folder with any of "
                      + knownNames()
                      + "; \"jobwright templates --out DIR\" writes one to start from")
              .at(folder.toString(), OptionalInt.empty());
      throw new RefusedException(Copies.plus(read.warnings(), empty));
    }
    return read;
  }

  public Templates templates() {
    return templates;
  }

  /** A warning for each file that looks like a template but is not used. */
  public List<Diagnostic> warnings() {
    List<Diagnostic> warnings = new ArrayList<>();
    for (Path file : list()) {
      Matcher name = TEMPLATE_FILE.matcher(file.getFileName().toString());
      if (name.matches() && !isUsed(file)) {
        warnings.add(unused(file, name.group(1)).at(file.toString(), OptionalInt.empty()));
      }
    }
    return warnings;
  }

  /**
   * Whether a whole template names this parameter. A rendering reads only those of its own target,
   * and of the branches that it takes.
   */
  public boolean mentionsParameter(String name) {
    String quoted = Pattern.quote(name);
    Pattern use =
        Pattern.compile("\\bparams(?:\\." + quoted + "(?!\\w)|\\[[\"']" + quoted + "[\"']])");
    return texts.entrySet().stream()
        .anyMatch(
            text ->
                text.getKey() instanceof Templates.Output && use.matcher(text.getValue()).find());
  }

  /**
   * Points a diagnostic about one of these templates at its file. Others are returned as they are.
   */
  public Diagnostic locate(Diagnostic found) {
    if (!found.code().equals(CoreCode.TEMPLATE.id())) {
      return found;
    }
    for (Enum<?> template : texts.keySet()) {
      // In a workflow, the field begins with the job's.
      if (found.field().endsWith(UserTemplates.field(template))) {
        return new Finding(
            found.severity(),
            found.code(),
            found.field(),
            found.message() + found.file().map(job -> " (while rendering " + job + ")").orElse(""),
            found.remedy(),
            Optional.of(file(folder, template).toString()),
            OptionalInt.empty());
      }
    }
    return found;
  }

  private List<Path> list() {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException e) {
      // A folder can allow its files to be read but not listed.
      return List.of();
    }
  }

  /** Compares files and not names, since some file systems ignore letter case. */
  private boolean isUsed(Path file) {
    try {
      for (Enum<?> template : texts.keySet()) {
        if (Files.isSameFile(file, file(folder, template))) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      return false;
    }
  }

  private static Finding unused(Path file, String stem) {
    if (!Files.exists(file)) {
      return Finding.of(
          Severity.WARNING,
          CoreCode.IGNORED,
          "",
          "this link leads to no file, so it is not used",
          "repair or remove it");
    }
    return Finding.of(
        Severity.WARNING,
        CoreCode.IGNORED,
        "",
        "no template has this name, so the file is not used",
        nearest(stem)
            .map(near -> "did you mean " + near + "?")
            .orElseGet(() -> "name it one of " + knownNames()));
  }

  private static Optional<String> nearest(String stem) {
    List<String> stems = KNOWN.stream().map(template -> Spelling.of(template.name())).toList();
    return Spelling.nearest(stem, stems)
        .map(near -> near + ".ftl")
        .or(() -> StandardTemplates.describedBy(stem));
  }

  private static String knownNames() {
    return KNOWN.stream().map(UserTemplates::fileName).collect(Collectors.joining(", "));
  }

  private static Path file(Path folder, Enum<?> template) {
    return folder.resolve(UserTemplates.fileName(template));
  }
}
