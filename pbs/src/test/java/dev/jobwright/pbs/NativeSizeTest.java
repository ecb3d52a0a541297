package dev.jobwright.pbs;

import static dev.jobwright.pbs.RenderedJobs.BED;
import static dev.jobwright.pbs.RenderedJobs.findings;
import static dev.jobwright.pbs.RenderedJobs.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The site has two nodes of 16 CPUs and 32 GiB, with 8 and 2 GPUs. */
class NativeSizeTest {
  @ParameterizedTest
  @CsvSource({
    "select=1:ncpus=64, select",
    "select=ncpus=1+1:mem=33GB, select",
    "select=1:ngpus=9, select",
    "select=2:ngpus=5, select",
    "select=3:ncpus=9, select",
    "select=3:ncpus=1 place=scatter:excl, select",
    "select=2:ncpus=9 place=pack, select",
    "select=2:ncpus=16+1:ncpus=1, select",
    "ncpus=17, ncpus",
    "walltime=30:01, walltime"
  })
  void whatCouldNeverRunIsRefused(String resources, String field) {
    assertThat(findings(BED, asking(resources)))
        .containsExactly("error pbs.resources." + field + " site-limit");
    assertThat(findings(Site.unknown(), asking(resources))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select=2:ncpus=16:mem=32gb:ngpus=2 place=scatter walltime=00:30:00",
        "select=32:ncpus=1:mem=2097152kb",
        "select=2:ngpus=4",
        "select=1:note=\"a+9:ncpus=99\""
      })
  void whatFitsIsAccepted(String resources) {
    assertThat(findings(BED, asking(resources))).isEmpty();
  }

  @Test
  void torquesDirectoryIsAnsweredWithWorkdir() {
    JobSpec job = job().with(PbsOptions.builder().option("d", "/tmp").build()).build();

    assertThat(Pbs.create().check(job).toString()).contains("use \"workdir\"");
  }

  private static JobSpec.Builder asking(String resources) {
    PbsOptions.Builder options = PbsOptions.builder();
    for (String resource : resources.split(" ", -1)) {
      String[] pair = resource.split("=", 2);
      options.resource(pair[0], pair[1]);
    }
    return job().queue("short").with(options.build());
  }
}
