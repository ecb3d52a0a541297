package dev.jobwright.core.internal.output;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import freemarker.template.TemplateDirectiveBody;
import freemarker.template.TemplateDirectiveModel;
import freemarker.template.TemplateException;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateModel;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags {@code <@block.steps>} and the like, which pass their content to the user's block. */
record BlockMarks(UserTemplates templates, String jobName, String target, Report report)
    implements TemplateHashModel {
  private static final Map<String, Templates.Block> BLOCKS =
      Stream.of(Templates.Block.values())
          .collect(Collectors.toMap(block -> Spelling.of(block.name()), block -> block));

  @Override
  public @Nullable TemplateModel get(String name) {
    Templates.Block block = BLOCKS.get(name);
    return block == null
        ? null
        : (TemplateDirectiveModel)
            (environment, parameters, loopVariables, body) ->
                write(block, body, environment.getOut());
  }

  @Override
  public boolean isEmpty() {
    return false;
  }

  private void write(Templates.Block block, @Nullable TemplateDirectiveBody body, Writer out)
      throws TemplateException, IOException {
    if (body != null && !templates.blocks().containsKey(block)) {
      body.render(out);
      return;
    }
    Writer content = QuotingFormat.writer().forBlock();
    if (body != null) {
      body.render(content);
    }
    String lines = templates.block(block, content.toString(), jobName, target);
    warnIfDropped(block, content.toString(), lines);
    if (out instanceof TemplateWriter writer) {
      writer.writeBlock(lines);
    } else {
      out.write(lines);
    }
  }

  /** A block may rework its content. It has dropped it if other content makes no difference. */
  private void warnIfDropped(Templates.Block block, String content, String lines) {
    if ((block == Templates.Block.SETUP || block == Templates.Block.STEPS)
        && !lines.contains(content)
        && lines.equals(templates.block(block, ":\n" + content + ":\n", jobName, target))) {
      report.warning(
          CoreCode.TEMPLATE,
          UserTemplates.field(block),
          "the block does not print ${content}, so "
              + (block == Templates.Block.STEPS
                  ? "none of the job's steps runs"
                  : "the job's set-up and variables are left out"),
          "write ${content} where they belong");
    }
  }
}
