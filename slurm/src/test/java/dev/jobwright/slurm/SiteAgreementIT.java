package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The probed test bed as the site, with Slurm itself as the judge of every verdict. */
class SiteAgreementIT {
  private static final int REQUESTS = Integer.getInteger("site.requests", 500);
  private static final long SEED = Long.getLong("site.seed", 20_261);

  /** Reasons that name a limit of the partition, which no waiting can change. */
  private static final Pattern FOR_EVER =
      Pattern.compile(
          "PENDING (Partition(TimeLimit|NodeLimit|Config)|MaxMemPerLimit|BadConstraints"
              + "|Job's QOS not permitted to use this partition.*)");

  private record Case(int number, String script, List<Diagnostic> errors) {
    @Override
    public String toString() {
      return script
              .lines()
              .filter(line -> line.startsWith("#SBATCH"))
              .map(line -> line.substring(8))
              .toList()
          + " "
          + errors
          + "\n";
    }
  }

  private TestBed bed;
  private Site site;

  @BeforeEach
  void probe() {
    bed = TestBed.open();
    site =
        SlurmScheduler.create()
            .via(Transport.here().through(List.of(Project.root() + "/testbed/testbed", "run")))
            .probe();
  }

  @Test
  void checkRefusesWhatSlurmRefusesAndOtherwiseOnlyWhatNeverStarts() {
    List<Case> cases = generate();
    Map<Case, String> dryRuns = sbatch(cases, "--test-only");
    List<Case> accepted = cases.stream().filter(each -> each.errors().isEmpty()).toList();
    List<Case> further =
        cases.stream()
            .filter(each -> !each.errors().isEmpty() && !isRefusal(dryRuns.get(each)))
            .toList();

    Map<Case, String> replies = sbatch(further, "--parsable");
    Map<String, Case> queued = new LinkedHashMap<>();
    replies.forEach(
        (each, reply) -> {
          if (!isRefusal(reply)) {
            queued.put(reply, each);
          }
        });
    Map<String, String> states = statesAfterScheduling(queued.keySet());
    System.out.printf(
        "%d requests: %d accepted, %d refused by --test-only too, %d more by sbatch, %d pending:"
            + " %s%n",
        cases.size(),
        accepted.size(),
        cases.size() - accepted.size() - further.size(),
        further.size() - queued.size(),
        queued.size(),
        states.values().stream()
            .collect(Collectors.groupingBy(state -> state, TreeMap::new, Collectors.counting())));

    SoftAssertions.assertSoftly(
        softly -> {
          softly
              .assertThat(accepted.stream().filter(each -> isRefusal(dryRuns.get(each))))
              .as("accepted, but refused by sbatch --test-only")
              .isEmpty();
          queued.forEach(
              (id, each) -> softly.assertThat(states.get(id)).as("%s", each).matches(FOR_EVER));
        });
    assertThat(accepted).hasSizeBetween(REQUESTS / 4, REQUESTS * 3 / 4);
    assertThat(queued).hasSizeGreaterThan(10);
  }

  @Test
  void aJobThatNamesOnlyAVendorRunsOnThatVendorsGpus() {
    for (GpuRequest.Vendor vendor : GpuRequest.Vendor.values()) {
      JobSpec job =
          JobSpec.builder("vendor")
              .gpus(GpuRequest.perNode(1).withVendor(vendor))
              .stdout(vendor + ".out")
              .step(Step.builder("hostname").build())
              .build();

      String id = bed.sbatch(Slurm.at(site).batch(job).main().text());

      assertThat(bed.awaitSlurm(id)).isEqualTo("COMPLETED 0:0");
      assertThat(bed.read(vendor + ".out").strip())
          .isEqualTo(vendor == GpuRequest.Vendor.AMD ? "amd1" : "nv1");
    }
  }

  @Test
  void aHeterogeneousJobRunsWithEachComponentOnItsOwnGpus() {
    GpuRequest one = GpuRequest.perNode(1);
    SlurmComponent amd =
        SlurmComponent.of(Resources.builder().gpus(one.withModel("MI325X")).build());
    JobSpec job =
        JobSpec.builder("both")
            .gpus(one.withVendor(GpuRequest.Vendor.NVIDIA))
            .stdout("both.out")
            .with(SlurmOptions.builder().component(amd).build())
            .step(
                Step.of(
                    "printenv", "SLURM_JOB_NODELIST_HET_GROUP_0", "SLURM_JOB_NODELIST_HET_GROUP_1"))
            .build();

    String id = bed.sbatch(Slurm.at(site).batch(job).main().text());

    assertThat(bed.awaitSlurm(id)).startsWith("COMPLETED 0:0");
    assertThat(bed.read("both.out")).isEqualTo("nv1\namd1\n");
  }

  /** An accepted job is submitted as the site renders it, and a refused one as it was asked. */
  private List<Case> generate() {
    RandomRequests requests = new RandomRequests(SEED);
    List<Case> cases = new ArrayList<>();
    while (cases.size() < REQUESTS) {
      JobSpec job = requests.next();
      if (Slurm.create().check(job).stream().noneMatch(Diagnostic::isError)) {
        List<Diagnostic> errors =
            Slurm.at(site).check(job).stream().filter(Diagnostic::isError).toList();
        String script =
            (errors.isEmpty() ? Slurm.at(site) : Slurm.create()).batch(job).main().text();
        bed.write(cases.size() + ".sbatch", script);
        cases.add(new Case(cases.size(), script, errors));
      }
    }
    return cases;
  }

  private Map<Case, String> sbatch(List<Case> cases, String option) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "bash",
                "-c",
                "for n; do echo \"$(sbatch $0 $n.sbatch 2>/dev/null || echo refused)\"; done",
                option));
    cases.forEach(each -> command.add(Integer.toString(each.number())));
    Iterator<String> lines = bed.run("", command).succeeded().lines().iterator();
    Map<Case, String> replies = new LinkedHashMap<>();
    cases.forEach(each -> replies.put(each, lines.next()));
    return replies;
  }

  private static boolean isRefusal(String reply) {
    return reply.equals("refused");
  }

  /** A later job that needs every node ends only after the scheduler has passed over these. */
  private Map<String, String> statesAfterScheduling(Set<String> ids) {
    String list = String.join(",", ids);
    try {
      String later = bed.sbatch("#!/bin/sh\ntrue\n", "--nodes=2", "--exclusive", "--nice=1000");
      assertThat(bed.awaitSlurm(later)).isEqualTo("COMPLETED 0:0");
      TestBed.await(
          "a reason for each job",
          () -> !bed.run("squeue", "-h", "-j", list, "-o", "%r").succeeded().contains("None"));
      return bed.run("squeue", "-h", "-t", "all", "-j", list, "-o", "%F %T %r")
          .succeeded()
          .lines()
          .map(line -> line.split(" ", 2))
          .collect(Collectors.toMap(row -> row[0], row -> row[1]));
    } finally {
      bed.run("", Copies.plusAll(List.of("scancel"), ids));
    }
  }
}
