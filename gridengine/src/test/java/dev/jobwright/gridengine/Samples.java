package dev.jobwright.gridengine;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.gridengine.ResourceName.Per;
import java.util.List;

/** Jobs and sites that the tests of rendering share. */
final class Samples {
  /** As in the test bed. */
  static final GridEngineSite NAMES =
      GridEngineSite.builder()
          .parallelEnvironment(ParallelEnvironment.of("smp", "$pe_slots"))
          .parallelEnvironment(ParallelEnvironment.of("mpi", "$fill_up"))
          .parallelEnvironment(ParallelEnvironment.of("mpi-rr", "$round_robin"))
          .parallelEnvironment(ParallelEnvironment.of("mpi-2", "2"))
          .parallelEnvironment(ParallelEnvironment.of("mpi-4", "4"))
          .memory(ResourceName.of("mem_free", Per.SLOT))
          .gpus(ResourceName.of("gpu", Per.JOB))
          .gpuModel("v100", "-l gpu_type=v100")
          .gpuModel("mi325x", "-l gpu_type=mi325x")
          .exclusive("-l exclusive=true")
          .build();

  static final Site BED = site(NAMES);

  private Samples() {}

  static Site site(GridEngineSite names) {
    return Site.builder("bed")
        .nodeGroup(node("amd", NodeGpus.of(8, "mi325x")))
        .nodeGroup(node("nv", NodeGpus.of(2, "v100")))
        .with(names)
        .build();
  }

  private static NodeGroup node(String name, NodeGpus gpus) {
    return NodeGroup.builder(name).count(1).cpus(16).memory(Memory.parse("32G")).gpus(gpus).build();
  }

  static JobSpec.Builder job() {
    return JobSpec.builder("job").step(Step.builder("./run").launcher(Launcher.NONE).build());
  }

  static String script(Site site, JobSpec.Builder job) {
    return GridEngine.at(site).render(job.build()).main().text();
  }

  /** The directives, but for the name and those that every script has. */
  static List<String> request(Site site, JobSpec.Builder job) {
    return script(site, job)
        .lines()
        .filter(line -> line.startsWith("#$ ") && !line.matches("#\\$ -(N|S|cwd|o|j|notify)\\b.*"))
        .map(line -> line.substring(3))
        .toList();
  }

  static List<String> findings(Site site, JobSpec.Builder job) {
    return findings(GridEngine.at(site).check(job.build()));
  }

  static List<String> findings(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .map(
            found ->
                Spelling.of(found.severity().name()) + " " + found.field() + " " + found.code())
        .toList();
  }
}
