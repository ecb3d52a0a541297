package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The fields of a container, checked and resolved for one command line, in a job or outside any.
 *
 * @param field the path of the container's field
 * @param resolver checks the word of a field, and leaves only text and variables in it
 */
public record ContainerCall(
    ContainerSpec spec,
    Site site,
    String field,
    Report report,
    BiFunction<String, Word, Word> resolver) {

  /** For a command line outside any job. */
  public static ContainerCall alone(ContainerSpec spec, Site site) {
    Report report = new Report();
    return new ContainerCall(
        spec, site, "container", report, (field, word) -> outsideJob(field, word, report));
  }

  /** Checks a word of a command line that belongs to no job. */
  private static Word outsideJob(String field, Word word, Report report) {
    for (WordPart part : Words.parts(word)) {
      report.text(field, part.fallback() == null ? part.value() : part.fallback());
      if (part.kind() != WordPart.Kind.TEXT && part.kind() != WordPart.Kind.ENV) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            Words.of(part) + " has no value outside a job",
            "use the container in a job's step, or read an environment variable");
      }
    }
    return word;
  }

  /** Checks the words of a command that belongs to no job. */
  public static List<Word> outsideJob(List<Word> command, Report report) {
    for (int i = 0; i < command.size(); i++) {
      outsideJob("command[" + i + "]", command.get(i), report);
    }
    return command;
  }

  /** Whether the word has a carriage return before a line feed, which Go's parsers drop. */
  public static boolean hasWindowsLineEnd(Word word) {
    return word.toString().contains("\r\n");
  }

  /** The path of one of the container's fields. */
  public String field(String name) {
    return field + "." + name;
  }

  public Word image() {
    return resolver.apply(field("image"), spec.image().word());
  }

  public Optional<Word> workdir() {
    return spec.workdir().map(directory -> resolver.apply(field("workdir"), directory));
  }

  /** The container's storage, or else the site's. */
  public Optional<Word> storage() {
    return spec.storage()
        .or(() -> storageOf(site))
        .map(directory -> resolver.apply(field("storage"), directory));
  }

  public static Optional<Word> storageOf(Site site) {
    return site.extension(ContainerSite.class).flatMap(ContainerSite::storage);
  }

  public Map<String, Word> env() {
    Map<String, Word> env = new LinkedHashMap<>();
    spec.env().forEach((name, value) -> env.put(name, resolver.apply(field("env." + name), value)));
    return env;
  }

  public List<Mount> mounts() {
    List<Mount> mounts = new ArrayList<>();
    Set<String> targets = new HashSet<>();
    for (Mount given : spec.mounts()) {
      String at = field("mounts[" + mounts.size() + "]");
      checkMountable(at, given.source().append(":").append(given.target()));
      if (!targets.add(given.target().toString().replaceFirst("/+\\z", ""))) {
        report.error(
            CoreCode.CONFLICT,
            at,
            "an earlier mount has the target " + Report.quote(given.target()),
            "give each mount a target of its own");
      }
      Mount mount =
          Mount.of(resolver.apply(at, given.source()), resolver.apply(at, given.target()));
      mounts.add(given.readOnly() ? mount.asReadOnly() : mount);
    }
    return mounts;
  }

  /** Reports a path that no engine can be told to mount. */
  void checkMountable(String at, Word path) {
    if (hasWindowsLineEnd(path)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          at,
          "engines read a mount as CSV, which drops a carriage return before a line feed",
          "rename the file or folder");
    }
  }

  /**
   * The value of {@code --mount}, which Podman, Docker and Apptainer all read as one line of CSV.
   */
  public static Word mountValue(Mount mount) {
    Word source = mount.source();
    boolean bare =
        Words.isRelative(source) && !Words.leadingText(source).matches("(?s)\\.\\.?(/.*)?");
    return Word.text("type=bind,")
        .append(csvField(Word.text(bare ? "source=./" : "source=").append(source)))
        .append(",")
        .append(csvField(Word.text("target=").append(mount.target())))
        .append(mount.readOnly() ? ",readonly" : "");
  }

  /**
   * The native options. They go last, since an engine lets a later option override an earlier one.
   */
  public List<Word> options() {
    List<Word> options = new ArrayList<>();
    for (Word option : spec.options()) {
      options.add(resolver.apply(field("options[" + options.size() + "]"), option));
    }
    if (!options.isEmpty() && !Words.leadingText(options.get(0)).startsWith("-")) {
      report.error(
          CoreCode.INVALID_VALUE,
          field("options[0]"),
          Report.quote(options.get(0)) + " would be taken for the image",
          "begin with an option, as --name=value");
    }
    return options;
  }

  /** Whether a native option has one of these names, which begin with their dashes. */
  public boolean hasOption(String... names) {
    return !optionValues(names).isEmpty();
  }

  /** For each use of these native options, what follows its = or else the next word. */
  public List<String> optionValues(String... names) {
    List<String> words = spec.options().stream().map(Words::leadingText).toList();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      List<String> halves = List.of(words.get(i).split("=", 2));
      if (Arrays.stream(names).anyMatch(name -> spells(halves.get(0), name))) {
        values.add(
            halves.size() > 1 ? halves.get(1) : i + 1 < words.size() ? words.get(i + 1) : "");
      }
    }
    return values;
  }

  /** A short option may have its value attached, or be joined with other flags, as in -dit. */
  private static boolean spells(String word, String name) {
    return name.length() == 2
        ? word.startsWith(name)
            || (word.matches("-[cCdefinpPqtuw]+") && word.contains(name.substring(1)))
        : word.equals(name);
  }

  /** Reports a native option that repeats this field of the container. */
  public void forbidOption(String name, String... names) {
    if (hasOption(names)) {
      report.error(
          CoreCode.CONFLICT,
          field("options"),
          names[0] + " says again what " + field(name) + " says",
          "keep one of the two");
    }
  }

  /** One of the container's fields that is plain text, checked. */
  public Word text(String name, String value) {
    return Word.text(report.text(field(name), value));
  }

  private static Word csvField(Word field) {
    if (field.asText().filter(text -> text.matches("[^,\"\r\n]*")).isPresent()) {
      return field;
    }
    Word doubled =
        Words.replace(
            field,
            part ->
                part.kind() == WordPart.Kind.TEXT
                    ? Word.text(part.value().replace("\"", "\"\""))
                    : Words.of(part));
    return Word.text("\"").append(doubled).append("\"");
  }
}
