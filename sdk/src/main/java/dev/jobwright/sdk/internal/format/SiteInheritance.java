package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Defaults;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The key {@code extends}: merges a site file with the one that it builds on. */
final class SiteInheritance {
  static final String KEY = "extends";

  private static final int MOST_FILES = 16;

  private final Codec<?> codec = Kind.SITE.format().codec();
  private final Map<String, Node.Entry> own;
  private final Map<String, Node.Entry> base;

  private SiteInheritance(Map<String, Node.Entry> own, Node base) {
    this.own = new LinkedHashMap<>(own);
    this.base = Codecs.entries(base);
  }

  /** The other file, not yet parsed. */
  record Source(Reading reading, String text) {}

  /** A word that has no dot or slash names a shipped site, so a file may extend its namesake. */
  static Source open(String name, Reading at) {
    if (name.matches("(?s).*[./\\\\].*")) {
      if (at.otherFiles().size() >= MOST_FILES) {
        throw Require.refusal(
            CoreCode.CONFLICT,
            "",
            "the sites extend each other in a circle, or through more than "
                + MOST_FILES
                + " files",
            "remove \"extends\" from one of them; a shipped site is named without .yaml");
      }
      String text = at.textOf(name);
      return new Source(at.ofLastOtherFile(), text);
    }
    String text =
        ShippedSites.text(name)
            .orElseThrow(
                () ->
                    Require.refusal(
                        CoreCode.UNKNOWN_REFERENCE,
                        "",
                        "no site named " + Report.quote(name) + " ships with Jobwright",
                        Spelling.nearest(name, ShippedSites.NAMES)
                                .map(near -> "did you mean " + near + "?")
                                .orElse("use one of " + String.join(", ", ShippedSites.NAMES) + ".")
                            + " For a file, give its path, such as ./"
                            + name
                            + ".yaml"));
    return new Source(Reading.of(ShippedSites.fileName(name), Optional.empty(), at.values()), text);
  }

  /**
   * The file's keys with those of the other site. That is read alone first, so that its mistakes
   * are reported in its own file. Its keys then count as standing on the given line.
   */
  static Node.Table merge(Node.Table own, Source other, int line) {
    Site site = Document.parse(other.reading(), other.text(), Kind.SITE).valueAs(Site.class);
    SiteInheritance both =
        new SiteInheritance(own.entries(), onLine(Kind.SITE.format().write(site), line));
    both.joinByName("nodes", "nodes");
    both.joinByName("queues", "queues");
    both.joinByName("partitions", "queues");
    both.joinRules();
    Node merged =
        Defaults.merge(
            both.codec, new Node.Table(both.own, own.line()), new Node.Table(both.base, line));
    return new Node.Table(Codecs.entries(merged), own.line());
  }

  /** An item changes the inherited one of its name, key by key, or else is added after them. */
  private void joinByName(String ownKey, String baseKey) {
    List<Node> inherited = items(base, baseKey);
    List<Node> all = new ArrayList<>(inherited);
    for (Node item : items(own, ownKey)) {
      int same = inherited.stream().map(SiteInheritance::nameOf).toList().indexOf(nameOf(item));
      if (same < 0) {
        all.add(item);
      } else {
        all.set(same, Defaults.merge(Codecs.under(codec, baseKey), item, all.get(same)));
      }
    }
    replace(ownKey, all);
  }

  /** The file's own come first, since the first rule's defaults win. */
  private void joinRules() {
    replace("rules", Copies.plusAll(items(own, "rules"), items(base, "rules")));
  }

  /** An empty list or null drops what is inherited, and so is left as it is. */
  private void replace(String key, List<Node> all) {
    if (!items(own, key).isEmpty()) {
      own.computeIfPresent(
          key, (same, mine) -> new Node.Entry(new Node.Sequence(all, mine.line()), mine.line()));
    }
  }

  private static List<Node> items(Map<String, Node.Entry> entries, String key) {
    Node.Entry entry = entries.get(key);
    return entry != null && entry.value() instanceof Node.Sequence list ? list.items() : List.of();
  }

  private static Optional<String> nameOf(Node item) {
    if (item instanceof Node.Table table) {
      return Optional.ofNullable(table.entries().get("name")).flatMap(name -> nameOf(name.value()));
    }
    return item instanceof Node.Scalar name ? Optional.of(name.text()) : Optional.empty();
  }

  private static Node onLine(Node node, int line) {
    if (node instanceof Node.Table table) {
      Map<String, Node.Entry> entries = new LinkedHashMap<>();
      table
          .entries()
          .forEach(
              (key, entry) -> entries.put(key, new Node.Entry(onLine(entry.value(), line), line)));
      return new Node.Table(entries, line);
    }
    if (node instanceof Node.Sequence list) {
      return new Node.Sequence(
          list.items().stream().map(item -> onLine(item, line)).toList(), line);
    }
    return node instanceof Node.Scalar scalar
        ? new Node.Scalar(scalar.text(), scalar.plain(), line, scalar.longForm())
        : node;
  }
}
