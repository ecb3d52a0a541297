package dev.jobwright.cli;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Writes the tables of docs/keys.md from the JSON Schema. */
final class KeysPage {
  /**
   * A mapping with a top-level heading.
   *
   * @param prefix what the headings of its nested mappings begin with
   * @param base the chapter whose keys it shares, or empty
   * @param sharing introduces the shared keys; {@code %s} is a link to the base
   */
  private record Chapter(String title, String prefix, String pointer, String base, String sharing) {
    Chapter(String title, String prefix, String pointer) {
      this(title, prefix, pointer, "", "");
    }
  }

  /** A mapping with a table. Equal mappings share a section. */
  private record Section(String heading, Chapter chapter, JsonNode schema) {
    String anchor() {
      return "#" + heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    String link() {
      return "[" + heading.toLowerCase(Locale.ROOT) + "](" + anchor() + ")";
    }
  }

  private static final List<Chapter> CHAPTERS =
      List.of(
          new Chapter(
              "Job",
              "",
              "/job",
              "Step",
              "A job with one step can leave out `steps`, and give these keys of the %s directly"),
          new Chapter("Step", "", "/job/properties/steps/items"),
          new Chapter("Workflow", "Workflow ", "/workflow"),
          new Chapter(
              "Workflow job",
              "",
              "/workflow/else/properties/jobs/items",
              "Job",
              "It also takes all keys of a %s"),
          new Chapter("Image", "Image ", "/image"),
          new Chapter(
              "Image stage",
              "Image ",
              "/image/properties/stages/items",
              "Image",
              "A stage takes these keys of an %s"),
          new Chapter("Image step", "Image step ", "/image/properties/steps/items"),
          new Chapter("Site", "Site ", "/site"),
          new Chapter(
              "Site defaults",
              "",
              "/site/properties/defaults",
              "Job",
              "A site or rule can give defaults for these keys of a %s"),
          new Chapter("MPI stack", "MPI stack ", "/mpi-stack"));

  /** The page that explains a section, by its heading. */
  private static final Map<String, String> GUIDES =
      Map.ofEntries(
          entry("Job", "jobs.md"),
          entry("`checkpoint`", "checkpoints.md"),
          entry("`condor`", "htcondor.md"),
          entry("`container`", "containers.md"),
          entry("`gridengine`", "gridengine.md"),
          entry("`pbs`", "pbs.md"),
          entry("`scratch`", "scratch.md"),
          entry("`secrets`", "secrets.md"),
          entry("`slurm`", "slurm.md"),
          entry("`bind`", "tasks.md"),
          entry("`debugger`", "debuggers.md"),
          entry("`java`", "java-steps.md"),
          entry("`mpi`", "mpi.md"),
          entry("`torchrun`", "training.md"),
          entry("`translate`", "wi4mpi.md"),
          entry("`wrap`", "tasks.md"),
          entry("Workflow", "workflows.md"),
          entry("Image", "images.md"),
          entry("Image step", "building-blocks.md"),
          entry("Site", "sites.md"),
          entry("MPI stack", "mpi-stack.md"));

  private final JsonNode root;
  private final Map<JsonNode, Section> sections = new LinkedHashMap<>();
  private final Map<JsonNode, String> shorthands = new LinkedHashMap<>();

  KeysPage(JsonNode schema) {
    root = schema.deepCopy();
    JsonNode definitions = root.get("definitions");
    // The schema states a workflow's jobs twice, with and without required keys. One is enough.
    JsonNode job = definitions.at("/workflow/else/properties/jobs/items");
    ((ObjectNode) definitions.at("/workflow/properties/jobs")).set("items", job);
    ((ObjectNode) definitions.at("/workflow/properties/defaults"))
        .set("properties", job.get("properties"));
    for (Chapter chapter : CHAPTERS) {
      JsonNode mapping = definitions.at(chapter.pointer());
      sections.put(mapping.get("properties"), new Section(chapter.title(), chapter, mapping));
    }
    for (Section top : List.copyOf(sections.values())) {
      addNested(top, "");
    }
  }

  String markdown() {
    StringBuilder page = new StringBuilder("\n## Every file\n\n");
    page.append(table(root, keys(root)));
    for (Chapter chapter : CHAPTERS) {
      sections.values().stream()
          .filter(section -> section.chapter().equals(chapter))
          .forEach(section -> page.append(write(section)));
    }
    return page.toString();
  }

  private void addNested(Section parent, String path) {
    List<String> keys = ownKeys(parent);
    for (String key : keys) {
      for (JsonNode mapping : mappingsIn(property(parent.schema(), key))) {
        JsonNode properties = mapping.get("properties");
        if (!sections.containsKey(properties)) {
          String names =
              keys.stream()
                  .filter(
                      other ->
                          mappingsIn(property(parent.schema(), other)).stream()
                              .anyMatch(inner -> inner.get("properties").equals(properties)))
                  .map(other -> code(path + other))
                  .collect(joining(", "));
          Chapter chapter = parent.chapter();
          boolean taken = sections.values().stream().anyMatch(s -> s.heading().equals(names));
          String prefix = taken ? chapter.title() + " " : chapter.prefix();
          Section section = new Section(prefix + names, chapter, mapping);
          sections.put(properties, section);
          addNested(section, path + key + ".");
        }
      }
    }
  }

  /** The outermost mappings that a value can be or hold. Notes their short forms on the way. */
  private List<JsonNode> mappingsIn(JsonNode value) {
    if (value.has("properties")) {
      return List.of(value);
    }
    JsonNode mapping = value.at("/anyOf/1");
    for (String key : keys(mapping)) {
      if (property(mapping, key).equals(value.at("/anyOf/0"))) {
        shorthands.put(mapping.get("properties"), key);
      }
    }
    return Stream.concat(
            items(value.path("anyOf")),
            Stream.of(value.path("items"), value.path("additionalProperties")))
        .filter(JsonNode::isObject)
        .flatMap(inner -> mappingsIn(inner).stream())
        .toList();
  }

  private String write(Section section) {
    JsonNode mapping = section.schema();
    boolean isChapter = section.heading().equals(section.chapter().title());
    List<String> blocks = new ArrayList<>();
    blocks.add((isChapter ? "## " : "### ") + section.heading() + "\n");
    List<String> own = ownKeys(section);
    for (List<String> group : requiredGroups(mapping)) {
      if (group.size() > 1) {
        blocks.add(
            group.size() == own.size()
                ? "Give exactly one of these keys.\n"
                : "Give exactly one of " + codes(group) + ".\n");
      }
    }
    String shorthand = shorthands.get(mapping.get("properties"));
    if (shorthand != null) {
      blocks.add(
          "If you need only " + code(shorthand) + ", write its value in place of the mapping.\n");
    }
    if (!own.isEmpty()) {
      blocks.add(table(mapping, own));
    }
    base(section)
        .ifPresent(
            base -> {
              List<String> shared = keys(mapping).stream().filter(k -> !own.contains(k)).toList();
              blocks.add(
                  wrap(
                      section.chapter().sharing().formatted(base.link())
                          + ": "
                          + codes(shared)
                          + "."));
            });
    String guide = GUIDES.get(section.heading());
    if (guide != null) {
      blocks.add("See [%1$s](%1$s) for examples.\n".formatted(guide));
    }
    return "\n" + String.join("\n", blocks);
  }

  private String table(JsonNode mapping, List<String> keys) {
    StringBuilder table = new StringBuilder("| Key | Value | Meaning |\n|---|---|---|\n");
    for (String key : keys) {
      JsonNode value = property(mapping, key);
      String names =
          Stream.concat(Stream.of(key), aliases(mapping, key))
              .map(KeysPage::code)
              .collect(joining(" or "));
      String required = requiredGroups(mapping).contains(List.of(key)) ? "**Required.** " : "";
      table.append(
          "| %s | %s | %s |\n"
              .formatted(names, type(value), required + description(value).replace("|", "\\|")));
    }
    return table.toString();
  }

  private String type(JsonNode value) {
    if (value.has("properties")) {
      return "[mapping](" + sections.get(value.get("properties")).anchor() + ")";
    }
    if (value.has("enum")) {
      return codes(items(value.get("enum")).map(JsonNode::asText).distinct().toList());
    }
    if (value.has("anyOf")) {
      List<String> types =
          items(value.get("anyOf"))
              .filter(one -> !one.has("pattern") && !one.path("type").asText().equals("null"))
              .map(this::type)
              .distinct()
              .toList();
      return types.size() == 2 && types.get(1).equals("list of " + types.get(0))
          ? types.get(0) + " (one or more)"
          : String.join(" or ", types);
    }
    if (value.has("items")) {
      return "list of " + type(value.get("items"));
    }
    if (value.has("additionalProperties")) {
      return "`NAME:` " + type(value.get("additionalProperties"));
    }
    String first = value.at("/type/0").asText();
    return switch (first) {
      case "string" -> "text";
      case "boolean" -> "flag";
      case "integer", "number" -> first;
      default -> throw new IllegalArgumentException("no name for the type " + value);
    };
  }

  private Optional<Section> base(Section section) {
    return sections.values().stream()
        .filter(other -> section.heading().equals(section.chapter().title()))
        .filter(other -> other.heading().equals(section.chapter().base()))
        .findFirst();
  }

  /** The keys that the section does not share with its base. */
  private List<String> ownKeys(Section section) {
    JsonNode mapping = section.schema();
    return keys(mapping).stream()
        .filter(
            key ->
                base(section)
                    .filter(base -> property(base.schema(), key).equals(property(mapping, key)))
                    .isEmpty())
        .toList();
  }

  /** The keys without their aliases and YAML's merge key. */
  private static List<String> keys(JsonNode mapping) {
    List<String> aliases = names(mapping).flatMap(key -> aliases(mapping, key)).toList();
    return names(mapping).filter(key -> !key.equals("<<") && !aliases.contains(key)).toList();
  }

  private static Stream<String> aliases(JsonNode mapping, String key) {
    String description = "Another name for " + code(key) + ".";
    return names(mapping)
        .filter(other -> description(property(mapping, other)).equals(description));
  }

  /** Of each group, one key must be given. */
  private static List<List<String>> requiredGroups(JsonNode mapping) {
    List<String> keys = keys(mapping);
    return items(mapping.path("allOf"))
        .map(
            rule ->
                items(rule.path("anyOf"))
                    .map(one -> one.at("/required/0").asText())
                    .filter(keys::contains)
                    .toList())
        .toList();
  }

  private static Stream<String> names(JsonNode mapping) {
    return mapping.path("properties").properties().stream().map(Map.Entry::getKey);
  }

  private static JsonNode property(JsonNode mapping, String key) {
    return mapping.path("properties").path(key);
  }

  private static String description(JsonNode value) {
    return value.path("description").asText();
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  private static String wrap(String paragraph) {
    return paragraph.replaceAll("(.{1,120})( |$)", "$1\n");
  }

  private static String codes(List<String> texts) {
    return texts.stream().map(KeysPage::code).collect(joining(", "));
  }

  private static String code(String text) {
    return "`" + text + "`";
  }
}
