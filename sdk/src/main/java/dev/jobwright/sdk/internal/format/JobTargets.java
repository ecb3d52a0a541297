package dev.jobwright.sdk.internal.format;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Bash;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import java.util.List;
import java.util.Map;

/** What a job can be rendered to. */
final class JobTargets {
  static final Map<Target, Kind.Render<JobSpec>> ALL =
      Map.of(
          Target.SLURM,
              (job, site, templates) -> Slurm.at(site).withTemplates(templates).batch(job),
          Target.SALLOC,
              (job, site, templates) -> asFile(job, ".salloc", Slurm.at(site).salloc(job)),
          Target.SRUN, (job, site, templates) -> asFile(job, ".srun", Slurm.at(site).srun(job)),
          Target.CONDOR,
              (job, site, templates) -> Condor.at(site).withTemplates(templates).batch(job),
          Target.SHELL,
              (job, site, templates) -> Bash.at(site).withTemplates(templates).script(job));

  private JobTargets() {}

  private static Artifacts asFile(JobSpec job, String suffix, CommandLine line) {
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(job.name()) + suffix, line.text() + "\n", false)),
        line.warnings(),
        List.of());
  }
}
