package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.After;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Draws a workflow as a Mermaid flowchart. */
final class MermaidGraph {
  private static final Layout LAYOUT =
      Layout.load(
          ResourceFiles.of(file -> MermaidGraph.class.getResourceAsStream(file)), "mermaid.ftl");

  /**
   * A label is read as Markdown and HTML, so only letters, digits and a separator between two of
   * them stay as they are. Mermaid finds its statement "direction LR" even inside quotes.
   */
  private static final Pattern SPECIAL =
      Pattern.compile("(?!(?<=[\\p{L}\\d])(?<!direction|www)[-_. ][\\p{L}\\d])[^\\p{L}\\d]");

  private MermaidGraph() {}

  static Artifacts render(Workflow workflow) {
    Map<String, Integer> positions = new HashMap<>();
    List<Map<String, Object>> jobs = new ArrayList<>();
    for (Workflow.Node node : workflow.jobs()) {
      positions.put(node.name(), jobs.size());
      long tasks = Jobs.array(node.job()).map(array -> array.indices().count()).orElse(0L);
      jobs.add(Map.of("name", node.name(), "tasks", tasks));
    }
    List<Map<String, Object>> edges = new ArrayList<>();
    for (int job = 0; job < jobs.size(); job++) {
      for (After after : workflow.jobs().get(job).conditions()) {
        edges.add(
            Map.of(
                "from", Objects.requireNonNull(positions.get(after.job())),
                "to", job,
                "on", Spelling.of(after.on().name()),
                "each", after.isEach()));
      }
    }
    String text =
        LAYOUT.render(Map.of("jobs", jobs, "edges", edges), (value, before) -> escape(value));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(workflow.name()) + ".mmd", text, false)),
        new Report(workflow).diagnostics(),
        List.of());
  }

  private static String escape(String text) {
    return SPECIAL.matcher(text).replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }
}
