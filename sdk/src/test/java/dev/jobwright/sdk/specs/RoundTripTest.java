package dev.jobwright.sdk.specs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.Importer;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

class RoundTripTest {
  private static final Importer IMPORTER = Importer.create();

  @Provide
  Arbitrary<JobSpec> jobs() {
    return Arbitraries.randomValue(random -> AnyJob.of(random.nextLong()));
  }

  @Provide
  Arbitrary<JobSpec> slurmJobs() {
    return Arbitraries.randomValue(random -> AnyJob.acceptedBy(Target.SLURM, random.nextLong()));
  }

  @Provide
  Arbitrary<JobSpec> condorJobs() {
    return Arbitraries.randomValue(random -> AnyJob.acceptedBy(Target.CONDOR, random.nextLong()));
  }

  @Property(seed = "7", tries = 500, shrinking = ShrinkingMode.OFF)
  void anyJobIsReadBackEqual(@ForAll("jobs") JobSpec job) {
    String yaml = SpecFiles.toYaml(job);

    assertThat(SpecFiles.create().parseJob("other.yaml", yaml)).as(yaml).isEqualTo(job);
  }

  @Property(seed = "7", tries = 100, shrinking = ShrinkingMode.OFF)
  void importChangesNothingInABatchScript(@ForAll("slurmJobs") JobSpec job) {
    String first = render(job, Target.SLURM);
    String second = render(IMPORTER.parse("other", first).job(), Target.SLURM);

    assertThat(components(second)).isEqualTo(components(first));
    assertThat(second.replaceAll("(?md)^#SBATCH.*", ""))
        .isEqualTo(first.replaceAll("(?md)^#SBATCH.*", ""));
  }

  @Property(seed = "7", tries = 100, shrinking = ShrinkingMode.OFF)
  void importChangesNothingInASubmitFile(@ForAll("condorJobs") JobSpec job) {
    String first = render(job, Target.CONDOR);
    Imported imported = IMPORTER.parse("other", first);
    // A native command that another overrules, or that follows the last queue, is reported and left
    // out.
    Assume.that(imported.warnings().stream().noneMatch(found -> found.code().equals("ignored")));
    String second = render(imported.job(), Target.CONDOR);

    // condor_submit trims every line.
    assertThat(sortedLines(second.replaceAll("(?md)^ +| +$", "")))
        .as(first)
        .isEqualTo(sortedLines(first.replaceAll("(?md)^ +| +$", "")));
  }

  private static String render(JobSpec job, Target target) {
    return Renderer.create().render(job, target).main().text();
  }

  /** Typed options come before native ones, so only their order within a component may change. */
  private static List<List<String>> components(String script) {
    return Stream.of(script.split("#SBATCH hetjob\n", -1)).map(RoundTripTest::sortedLines).toList();
  }

  private static List<String> sortedLines(String text) {
    return Stream.of(text.split("\n", -1)).filter(line -> !line.isEmpty()).sorted().toList();
  }
}
