package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.format.job.WorkflowFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.KeyOverride;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.WrongType;
import dev.jobwright.sdk.internal.yaml.YamlParser;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A file that has been read. If it has errors, the value holds the parts that were valid.
 *
 * @param diagnostics all that the reader found
 */
public record Document(String file, Kind kind, Object value, List<Diagnostic> diagnostics) {

  /** The version of the format. A change of meaning needs a new one, and a migration here. */
  static final int VERSION = 1;

  /**
   * Reads a file's text.
   *
   * @param expected the kind of a file that does not state one
   * @throws RefusedException if no value can be read from it
   */
  public static Document parse(Reading reading, String text, Kind expected) {
    return parse(reading, text, expected, List.of());
  }

  /** The same, with keys overruled in this order, unless the file is a site. */
  public static Document parse(
      Reading reading, String text, Kind expected, List<KeyOverride> overrides) {
    return read(reading, YamlParser.parse(text, reading), expected, overrides);
  }

  /** The same for a file that has been parsed. */
  public static Document read(Reading reading, Node root, Kind expected) {
    return read(reading, root, expected, List.of());
  }

  private static Document read(
      Reading reading, Node root, Kind expected, List<KeyOverride> overrides) {
    String file = reading.file();
    if (!(root instanceof Node.Table table)) {
      throw FileCode.WRONG_TYPE.refusal(
          file,
          root.line(),
          "expected a mapping, found " + root.description(),
          WrongType.remedyFor(
              root,
              "begin with a key, such as \"command: ./program\"; for a batch script or a submit"
                  + " file, run \"jobwright import\" first"));
    }
    if (table.entries().isEmpty() && expected == Kind.SITE) {
      // A failed "site probe > site.yaml" leaves an empty file, which would turn every check off.
      throw FileCode.UNREADABLE_FILE.refusal(
          file,
          0,
          "the site file is empty",
          "draft one with \"jobwright site probe\", or name no site");
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>(table.entries());
    // "x-" keys hold the user's anchors, and "$schema" is for editors.
    entries.keySet().removeIf(key -> key.startsWith("x-") || key.equals("$schema"));
    header(
        entries, "version", Codecs.INTEGER.map(Document::supported, version -> version), reading);
    if (expected == Kind.JOB && !entries.containsKey("kind")) {
      refuseKeyOfOtherKind("jobs", Kind.WORKFLOW, entries, file);
      refuseKeyOfOtherKind("from", Kind.IMAGE, entries, file);
    }
    Kind kind = header(entries, "kind", Codecs.choice(Kind.class), reading).orElse(expected);
    for (KeyOverride override : kind == Kind.SITE ? List.<KeyOverride>of() : overrides) {
      Node.Table before = new Node.Table(entries, table.line());
      Node.Table after =
          kind == Kind.WORKFLOW
              ? WorkflowFormat.override(before, override)
              : override.setIn(before, kind.format().codec());
      entries = new LinkedHashMap<>(after.entries());
    }
    Node.Entry name = entries.get("name");
    if (name == null || name.value().isNull()) {
      entries.put("name", new Node.Entry(Codecs.TEXT.write(stem(file)), table.line()));
    }
    Node.Table keys = new Node.Table(entries, table.line());
    Object value =
        valueOf(kind.format(), kind == Kind.SITE ? extended(keys, reading) : keys, reading);
    return new Document(file, kind, value, reading.diagnostics());
  }

  /** Whether the reader refused any part. */
  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }

  /** The value, if it is of this type and the file has no error. */
  public <T> T valueAs(Class<T> type) {
    if (!type.isInstance(value)) {
      throw FileCode.WRONG_TYPE.refusal(
          file,
          0,
          "the file is of kind " + kind + ", not " + Kind.of(type),
          "name another file, or change its kind");
    }
    if (hasErrors()) {
      throw new RefusedException(diagnostics);
    }
    return type.cast(value);
  }

  private static <T> Object valueOf(FileFormat<T> format, Node.Table table, Reading reading) {
    T value =
        reading
            .attempt(() -> format.codec().read(table, reading))
            .orElseThrow(() -> new RefusedException(reading.diagnostics()));
    return format.locate().apply(value, reading.origin());
  }

  private static Node.Table extended(Node.Table site, Reading reading) {
    Node.Entry entry = site.entries().get(SiteInheritance.KEY);
    if (entry == null || entry.value().isNull()) {
      return site;
    }
    Reading at = reading.key(SiteInheritance.KEY, entry.line());
    SiteInheritance.Source other =
        at.attempt(() -> SiteInheritance.open(Codecs.TEXT.read(entry.value(), at), at))
            .orElseThrow(() -> new RefusedException(reading.diagnostics()));
    return SiteInheritance.merge(site, other, entry.line());
  }

  /** Otherwise every key of a file that lacks its "kind" would be reported, and the cause not. */
  private static void refuseKeyOfOtherKind(
      String key, Kind kind, Map<String, Node.Entry> entries, String file) {
    Node.Entry entry = entries.get(key);
    if (entry != null) {
      throw FileCode.UNKNOWN_KEY.refusal(
          file,
          entry.line(),
          "a job has no key " + Report.quote(key) + ", and the file names no other kind",
          "add the line \"kind: " + kind + "\"");
    }
  }

  /** Removes and reads a key that all others depend on. Throws if it has a mistake. */
  private static <T> Optional<T> header(
      Map<String, Node.Entry> entries, String key, Codec<T> codec, Reading reading) {
    Node.Entry entry = entries.remove(key);
    if (entry == null) {
      return Optional.empty();
    }
    Reading at = reading.key(key, entry.line());
    return Optional.of(
        at.attempt(() -> codec.read(entry.value(), at))
            .orElseThrow(() -> new RefusedException(reading.diagnostics())));
  }

  private static int supported(int version) {
    if (version != VERSION) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "",
          "this Jobwright reads version " + VERSION + " of the format, not " + version,
          "write " + VERSION + ", or use a newer Jobwright");
    }
    return version;
  }

  private static String stem(String file) {
    String name =
        file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf(File.separatorChar)) + 1);
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }
}
