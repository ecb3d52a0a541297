package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;

/** A workflow as one script for bash, which runs the jobs one after another. */
public final class WorkflowScript {
  private static final String OPENING =
      """
      #!/bin/bash
      # Runs a workflow, one job at a time. A job that fails stops those that come after it.

      script=$(mktemp) && chmod +x "$script" || exit
      trap 'rm -f "$script"' EXIT
      succeeded=()
      workflow_status=0

      # Runs the script on standard input: run_job NUMBER NAME [NUMBERS TO WAIT FOR...]
      run_job() {
        local parent
        for parent in "${@:3}"; do
          if [[ -z ${succeeded[parent]} ]]; then
            echo "$2 is skipped, because a job before it did not succeed." >&2
            return
          fi
        done
        if cat >"$script" && "$script" </dev/null; then
          succeeded[$1]=yes
        else
          workflow_status=$?
          echo "$2 failed with status $workflow_status." >&2
        fi
      }
      """;

  private WorkflowScript() {}

  public static Artifacts render(Workflow workflow, Site site, Templates templates) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts =
        graph.renderEach(report, job -> LocalScript.render(graph.job(job), site, templates));
    StringBuilder text = new StringBuilder(OPENING);
    for (int job : graph.order()) {
      text.append("\nrun_job " + job + " " + Shell.BASH.quote(graph.job(job).name()) + " ");
      graph.parents(job).forEach(parent -> text.append(parent).append(' '));
      text.append(HereDocument.hereDocument(scripts.get(job).main().text())).append('\n');
    }
    text.append("\nexit \"$workflow_status\"\n");
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(workflow.name()) + ".sh", text.toString(), true)),
        report.diagnostics(),
        List.of());
  }
}
