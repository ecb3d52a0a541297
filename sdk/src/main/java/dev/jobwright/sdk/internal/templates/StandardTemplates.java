package dev.jobwright.sdk.internal.templates;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.TemplateOwner;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The standard text of the templates that users may replace. */
public final class StandardTemplates {
  private StandardTemplates() {}

  /** The standard text of every template that users may replace. */
  public static List<Artifact> all() {
    return Stream.of(Services.schedulers(), Engines.providers(), Services.translators())
        .<TemplateOwner>flatMap(List::stream)
        .flatMap(owner -> owner.replaceableTemplates().stream())
        .map(OutputTemplate::standardFile)
        .toList();
  }

  /**
   * Writes those that the folder lacks, and returns their paths.
   *
   * @throws RefusedException before anything is written, if the folder has a changed one
   */
  public static List<Path> writeTo(Path folder) throws IOException {
    Map<Path, String> missing = new LinkedHashMap<>();
    List<Diagnostic> changed = new ArrayList<>();
    for (Artifact template : all()) {
      Path file = folder.resolve(template.name());
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        missing.put(file, template.text());
      } else if (!holds(file, template.text())) {
        changed.add(
            Finding.of(
                    Diagnostic.Severity.ERROR,
                    CoreCode.CONFLICT,
                    "",
                    "this differs from the standard template, so nothing is written",
                    "write into another folder, or remove this file to get the standard one back")
                .at(file.toString(), OptionalInt.empty()));
      }
    }
    if (!changed.isEmpty()) {
      throw new RefusedException(changed);
    }
    Files.createDirectories(folder);
    for (Map.Entry<Path, String> file : missing.entrySet()) {
      Files.writeString(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
    }
    return List.copyOf(missing.keySet());
  }

  /** The name of the only template whose first sentence has this word, such as a command's name. */
  static Optional<String> describedBy(String word) {
    Pattern inComment = Pattern.compile("(?is)\\A<#--[^.]*\\b" + Pattern.quote(word) + "\\b");
    List<String> names =
        all().stream()
            .filter(template -> inComment.matcher(template.text()).find())
            .map(Artifact::name)
            .toList();
    return names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
  }

  /** Another encoding or other line ends are no change. */
  private static boolean holds(Path file, String text) {
    return Files.isRegularFile(file) && TextFiles.read(file).replace("\r\n", "\n").equals(text);
  }
}
