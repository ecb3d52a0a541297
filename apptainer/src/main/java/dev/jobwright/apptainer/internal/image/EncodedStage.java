package dev.jobwright.apptainer.internal.image;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One finished stage of a definition file.
 *
 * @param name empty for the last stage, which is the image itself
 * @param sections the commands of each section that has any, by what follows its {@code %}
 */
record EncodedStage(Header header, Optional<String> name, Map<String, List<String>> sections) {
  static final String FILES_FROM = "files from ";

  static EncodedStage of(Header header, Optional<String> name, Sections filled) {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put(
        "arguments",
        filled.arguments.entrySet().stream()
            .map(arg -> arg.getKey() + "=" + arg.getValue())
            .toList());
    filled.files.forEach((stage, lines) -> sections.put(FILES_FROM + stage, lines));
    sections.put("setup", filled.setup.lines());
    sections.put("post", filled.needsPost ? filled.post.lines() : List.of());
    sections.put("environment", filled.environment);
    sections.put("runscript", filled.runscript);
    sections.values().removeIf(List::isEmpty);
    return new EncodedStage(header, name, sections);
  }
}
