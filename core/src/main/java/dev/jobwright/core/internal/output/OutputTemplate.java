package dev.jobwright.core.internal.output;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The template of one kind of output: the standard one, unless the user has replaced it. */
public final class OutputTemplate {
  private final Layout standard;
  private final Optional<Templates.Output> output;

  private OutputTemplate(Layout standard, Optional<Templates.Output> output) {
    this.standard = standard;
    this.output = output;
  }

  /** One that users may replace. Its values are API, and docs/templates.md lists them. */
  public static OutputTemplate replaceable(ResourceFiles files, Templates.Output output) {
    return new OutputTemplate(
        Layout.load(files, UserTemplates.fileName(output)), Optional.of(output));
  }

  /** One that users change only through the blocks that it marks. */
  public static OutputTemplate withBlocks(ResourceFiles files, String name) {
    return new OutputTemplate(Layout.load(files, name), Optional.empty());
  }

  /** The standard text of a replaceable template, for a user to start from. */
  public Artifact standardFile() {
    return new TextFile(UserTemplates.fileName(output.orElseThrow()), standard.source(), false);
  }

  /** Whether the user has a template for this output that differs from the standard one. */
  public boolean isReplacedIn(Templates templates) {
    return replacement(templates).isPresent();
  }

  /** Whether the user has this block, and the template in use passes its content to it. */
  public boolean passesToBlock(Templates.Block block, Templates templates) {
    return UserTemplates.of(templates).blocks().containsKey(block)
        && marks(replacement(templates).orElse(standard), block);
  }

  /** The field of the diagnostics about a user's replacement. */
  public String field() {
    return UserTemplates.field(output.orElseThrow());
  }

  /** Renders an output that belongs to no job. A user's template also gets {@code params}. */
  public String render(Templates templates, Map<String, ?> values, Quoting quoting) {
    return write(templates, Optional.empty(), values, quoting).toString();
  }

  /**
   * Renders a job's file, with the user's blocks. A user's template also gets {@code job}.
   *
   * @param target what the blocks are told
   */
  public String render(
      Templates templates,
      JobSpec job,
      String target,
      Map<String, ?> values,
      Quoting quoting,
      Report report) {
    return print(templates, job, target, values, quoting, report).text();
  }

  /** The same, with what a check of the template's own text needs. */
  public Printed print(
      Templates templates,
      JobSpec job,
      String target,
      Map<String, ?> values,
      Quoting quoting,
      Report report) {
    UserTemplates user = UserTemplates.of(templates);
    replacement(templates).ifPresent(layout -> warnOfUnusedBlocks(layout, user, report));
    Map<String, Object> all = new HashMap<>(values);
    all.put("block", new BlockMarks(user, job.name(), target, report));
    return write(templates, Optional.of(job), all, quoting).printed();
  }

  /** The text before, between and after the {@linkplain Layout#HOLE holes} in a job's output. */
  public List<String> parts(
      Templates templates, JobSpec job, Map<String, ?> values, Quoting quoting) {
    return write(templates, Optional.of(job), values, quoting).parts();
  }

  private TemplateWriter write(
      Templates templates, Optional<JobSpec> job, Map<String, ?> values, Quoting quoting) {
    Optional<Layout> replacement = replacement(templates);
    if (replacement.isEmpty()) {
      return standard.write(values, quoting);
    }
    Map<String, Object> all = new HashMap<>(values);
    all.put("params", new TemplateParameters(UserTemplates.of(templates)::parameter));
    job.ifPresent(present -> all.put("job", JobModel.of(present)));
    return replacement.get().write(all, quoting);
  }

  /** A folder that {@code jobwright templates} wrote holds them all, most of them untouched. */
  private Optional<Layout> replacement(Templates templates) {
    return output
        .map(UserTemplates.of(templates).outputs()::get)
        .filter(layout -> !layout.source().equals(standard.source()));
  }

  private void warnOfUnusedBlocks(Layout replacement, UserTemplates user, Report report) {
    for (Templates.Block block : user.blocks().keySet()) {
      if (marks(standard, block) && !marks(replacement, block)) {
        report.warning(
            CoreCode.TEMPLATE,
            field(),
            "the template has no "
                + tag(block)
                + ">, so "
                + UserTemplates.fileName(block)
                + " is not used",
            "put that tag around the lines that the block replaces, or remove the block");
      }
    }
  }

  private static boolean marks(Layout layout, Templates.Block block) {
    return layout.source().contains(tag(block));
  }

  private static String tag(Templates.Block block) {
    return "<@block." + Spelling.of(block.name());
  }
}
