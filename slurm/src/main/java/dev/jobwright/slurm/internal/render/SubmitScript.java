package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Jobs with their scripts, and the bash code that hands them to {@code sbatch}, each with {@code
 * --dependency} on its parents. The client and the stand-alone script run the same code.
 *
 * @param links in an order that has parents first
 * @param directories the folders that logs need
 */
public record SubmitScript(
    List<SubmitScript.Link> links, List<String> directories, List<Diagnostic> warnings) {
  /** The exit status of {@code submit} when sbatch succeeded and printed no id. */
  public static final int NO_ID = 75;

  private static final Set<String> NO_REPLY =
      Set.of("wait", "test-only", "help", "usage", "version");

  /** Makes an inner submission independent of the job that it is made from. */
  public static final String LEAVE_PARENT_JOB =
      """
      # Within a job, that job's variables would pass into these.
      if [[ -n ${SLURM_JOB_ID-} ]]; then
        for variable in "${!SLURM_@}" "${!SLURMD_@}" "${!SRUN_@}" "${!PMI_@}" "${!PMIX_@}"; do
          case $variable in
            SLURM_CONF | SLURM_CONF_SERVER | SLURM_CLUSTERS | SLURM_JWT) ;;
            *) unset "$variable" ;;
          esac
        done
        unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK
      fi
      unset SBATCH_ARRAY_INX SBATCH_WAIT
      """;

  public static final String OPENING =
      "set -eo pipefail\n\n"
          + LEAVE_PARENT_JOB
          + """

          # Queues a job, and prints its id and name: submit NUMBER NAME COMMAND...
          ids=()
          submit() {
            local reply
            reply=$("${@:3}") || exit
            reply=$(grep -xE '[0-9]+(;[[:alnum:]_.-]+)?' <<<"$reply" | tail -n 1) || {
              echo "sbatch printed no job id." >&2
              exit NO_ID
            }
            ids[$1]=${reply%%;*}
            printf '%s %s\\n' "$reply" "$2"
          }
          """
              .replace("NO_ID", Integer.toString(NO_ID));

  /**
   * One job.
   *
   * @param overruling the variables that would beat its directives
   * @param ownDependency what it waits for outside the workflow
   */
  public record Link(
      int position,
      JobSpec job,
      String script,
      List<Integer> parents,
      Set<String> overruling,
      Optional<String> ownDependency,
      String clusters) {
    /** The command, up to where further options or the script follow. */
    public String sbatch() {
      return overruling.stream()
          .map(name -> " -u " + name)
          .collect(Collectors.joining("", "env", " sbatch"));
    }

    /** The call of {@code submit}, up to where the script follows. */
    public String submit() {
      String line =
          "submit "
              + position
              + " "
              + Shell.BASH.quote(job.name())
              + " "
              + sbatch()
              + " --parsable";
      if (parents.isEmpty()) {
        return line;
      }
      // Without the first option, the children of a failed job would be pending for ever.
      return line
          + " \\\n  --kill-on-invalid-dep=yes --dependency=\"afterok"
          + parents.stream().map(parent -> ":${ids[" + parent + "]}").collect(Collectors.joining())
          + '"'
          + ownDependency.map(own -> Shell.BASH.quote("," + own)).orElse("");
    }
  }

  public static SubmitScript of(JobSpec job, Site site, Templates templates) {
    Artifacts files = BatchScript.render(job, site, templates);
    return new SubmitScript(
        List.of(link(0, job, files, List.of(), site)),
        files.directories(),
        withoutFolderNotes(files.warnings()));
  }

  public static SubmitScript of(Workflow workflow, Site site, Templates templates) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts =
        graph.renderEach(report, job -> BatchScript.render(graph.job(job), site, templates));
    Map<Integer, Link> links = new LinkedHashMap<>();
    Set<String> directories = new LinkedHashSet<>();
    for (int job : graph.order()) {
      Link link = link(job, graph.job(job), scripts.get(job), graph.parents(job), site);
      link.parents()
          .forEach(parent -> check(link, Objects.requireNonNull(links.get(parent)), report));
      links.put(job, link);
      directories.addAll(scripts.get(job).directories());
    }
    return new SubmitScript(
        List.copyOf(links.values()),
        List.copyOf(directories),
        withoutFolderNotes(report.orThrow()));
  }

  /** One file that queues all jobs, and needs nothing but bash and sbatch. */
  public Artifacts asScript(String name) {
    StringBuilder text =
        new StringBuilder(
                "#!/bin/bash\n# Queues a workflow. Run it with bash, not with sbatch.\n\n")
            .append(OPENING)
            .append(
                "trap '(($? == 0)) || echo \"Stopped. Already queued: ${ids[*]:-nothing}\" >&2'"
                    + " EXIT\n");
    directories.forEach(folder -> text.append("mkdir -p -- " + Shell.BASH.quote(folder) + "\n"));
    for (Link link : links) {
      text.append('\n')
          .append(link.submit())
          .append(' ')
          .append(HereDocument.hereDocument(link.script()))
          .append('\n');
    }
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(name) + ".submit.sh", text.toString(), true)),
        warnings,
        List.of());
  }

  private static Link link(
      int position, JobSpec job, Artifacts files, List<Integer> parents, Site site) {
    Request request = Request.of(AllocationCommand.SBATCH, job, site, new Report());
    Report report = new Report(job);
    for (RenderedOption option : request.options().all()) {
      if (NO_REPLY.contains(option.name())) {
        report.error(
            CoreCode.UNSUPPORTED,
            option.field(),
            "with --"
                + option.name()
                + ", sbatch does not queue "
                + Report.quote(job.name())
                + " and return at once",
            "remove it; \"jobwright run\" waits, and \"submit --dry-run\" tests");
      }
    }
    report.orThrow();
    return new Link(
        position,
        job,
        files.main().text(),
        parents,
        InputVariables.overruling(request),
        request.options().value("dependency"),
        request.options().value("clusters").orElse(""));
  }

  private static void check(Link link, Link parent, Report report) {
    String field = WorkflowGraph.field(link.position());
    if (link.ownDependency().filter(own -> own.contains("?")).isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          field + ".slurm.dependency",
          "Slurm cannot mix this \"or\" (?) with the workflow's \"and\"",
          "move the dependency to a job that has no \"after\"");
    }
    if (!link.clusters().equals(parent.clusters()) || link.clusters().contains(",")) {
      report.error(
          CoreCode.CONFLICT,
          field + ".slurm.clusters",
          "the job may run on another cluster than "
              + Report.quote(parent.job().name())
              + ", where that job's id means nothing",
          "name the same single cluster in both");
    }
  }

  /** The folders are made here, so the user need not be told to. */
  private static List<Diagnostic> withoutFolderNotes(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(
            found ->
                found.severity() != Diagnostic.Severity.NOTE
                    || !found.code().equals(CoreCode.LOG_DIRECTORY.id()))
        .toList();
  }
}
