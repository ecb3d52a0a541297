package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.GpuRequest.Vendor;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GpuIT extends OnPool {
  private static final String NVIDIA_NODE = "slot1@head.test";
  private static final String AMD_NODE = "slot1@amd@head.test";
  private static final GpuRequest ONE = GpuRequest.perNode(1);

  private static JobSpec.Builder showingGpu(String name, GpuRequest gpus) {
    return job(name)
        .gpus(gpus)
        .step(
            Step.builder("echo")
                .arg(Word.env("_CONDOR_AssignedGPUs"))
                .arg(Word.env("CUDA_VISIBLE_DEVICES", "none"))
                .build());
  }

  @Test
  void aJobRunsOnTheModelThatItNames() {
    String v100 = submit(showingGpu("v100", ONE.withModel("v100")));
    String mi50 = submit(showingGpu("mi50", ONE.withModel("MI50")));
    String amd = submit(showingGpu("amd", ONE.withVendor(Vendor.AMD)));
    String large =
        submit(showingGpu("large", ONE.withMinMemory(Memory.ofGibibytes(30)).withMinCapability(7)));

    assertSucceeds(v100, mi50, amd, large);
    assertThat(bed.read("v100.out")).matches("(GPU-(aaaa0001|bbbb0002)) \\1\n");
    assertThat(bed.read("large.out")).startsWith("GPU-");
    assertThat(bed.read("mi50.out")).matches("OCL[01] .*\n");
    assertThat(bed.read("amd.out")).startsWith("OCL");
  }

  /** The negotiator's own verdict, where only the V100s are to be had. */
  @Test
  void anMi50JobMatchesNoSlotWithoutAGfx906() {
    CondorOptions notAmd =
        CondorOptions.builder()
            .require(ClassAdExpr.target("Name").isEqualTo(ClassAdExpr.text(AMD_NODE)).negate())
            .build();
    List<String> unmatched =
        Stream.of(
                showingGpu("a", ONE.withModel("mi50")).with(notAmd),
                showingGpu("b", ONE.withVendor(Vendor.AMD)).with(notAmd),
                showingGpu("c", ONE.withModel("V1.0")),
                showingGpu("d", ONE.withMinCapability(7.5)),
                showingGpu("e", ONE.withMinMemory(Memory.ofGibibytes(40))))
            .map(this::submit)
            .toList();
    try {
      for (String cluster : unmatched) {
        assertThat(bed.run("condor_q", "-better-analyze", cluster).succeeded())
            .containsPattern("No machines matched the jobs?'s constraints");
      }
      assertSucceeds(submit(showingGpu("control", ONE.withModel("v100")).with(notAmd)));
      unmatched.forEach(id -> assertThat(pool.queued(id, "NumJobStarts")).containsExactly("0"));
    } finally {
      unmatched.forEach(cluster -> bed.run("condor_rm", cluster));
    }
  }

  /** Such a machine advertises no GPUs_DeviceName. The job's own clause on GPUs is evaluated. */
  @Test
  void aModelIsFoundAmongMixedGpus() {
    bed.write(
        "mixed.ad",
        """
        MyType = "Machine"
        Name = "mixed"
        AvailableGPUs = { GPUs_a, GPUs_b }
        GPUs_a = [ DeviceName = "NVIDIA A100-SXM4-40GB" ]
        GPUs_b = [ DeviceName = "Tesla V100-PCIE-32GB" ]
        """);
    String file = write(Condor.create().batch(showingGpu("a", ONE.withModel("v100")).build()));

    String ad = bed.run("condor_submit", "-dry-run", "-", file).succeeded();

    assertThat(ad).contains("countMatches(MY.RequireGPUs").doesNotContain("GPUs_DeviceName");
    String count =
        ad.replaceFirst("(?s).*\nRequireGPUs=([^\n]*).*", "countMatches($1, AvailableGPUs)");
    assertThat(bed.run("condor_status", "-ads", "mixed.ad", "-af", count).succeeded().strip())
        .isEqualTo("1");
  }

  @Test
  void theQueryListsTheNodesThatWouldMatch() {
    assertThat(nodes(ONE)).containsExactlyInAnyOrder(NVIDIA_NODE, AMD_NODE);
    assertThat(nodes(ONE.withModel("v100"))).containsExactly(NVIDIA_NODE);
    assertThat(nodes(ONE.withModel("mi50"))).containsExactly(AMD_NODE);
    assertThat(nodes(ONE.withVendor(Vendor.NVIDIA))).containsExactly(NVIDIA_NODE);
    assertThat(nodes(ONE.withMinMemory(Memory.ofGibibytes(20)))).containsExactly(NVIDIA_NODE);
    assertThat(nodes(ONE.withModel("V100-PCIE-32GB"))).containsExactly(NVIDIA_NODE);
    assertThat(nodes(ONE.withModel("\" || true || \\"))).isEmpty();
    assertThat(nodes(ONE.withModel(".*"))).isEmpty();
    assertThat(nodes(ONE.withCount(3))).isEmpty();
  }

  private List<String> nodes(GpuRequest request) {
    return bed.run("bash", "-c", Condor.create().gpuQuery(request).text())
        .succeeded()
        .lines()
        .filter(line -> line.startsWith("slot1@"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  /** Both files ask for the same, and their requirements agree on each device that a site has. */
  @Test
  void typedJobsMeanWhatSitesTellTheirUsersToWrite() {
    String image = "/cvmfs/unpacked.example.org/rocm-tensorflow/";
    Map<String, JobSpec.Builder> snippets =
        Map.of(
            "request_gpus = 1\nrequirements = regexp(\"V100\", TARGET.GPUs_DeviceName)",
            job("a").gpus(ONE.withModel("v100")),
            "request_gpus = 1\nrequirements = regexp(\"gfx906\", TARGET.GPUs_DeviceName)",
            job("b").gpus(ONE.withModel("mi50")),
            "request_GPUs = 1\nrequirements = regexp(\"gfx906\", TARGET.GPUs_DeviceName)\n"
                + ("+SingularityImage = \"" + image + "\""),
            job("c").gpus(ONE.withModel("mi50")).container(ContainerSpec.builder(image).build()));

    snippets.forEach(
        (snippet, job) -> {
          bed.write("manual.sub", "executable = /bin/true\n" + snippet + "\nqueue\n");
          String typed = write(Condor.create().batch(job.step(Step.of("/bin/true")).build()));
          assertThat(meaning(typed)).isEqualTo(meaning("manual.sub")).containsOnlyOnce("true");
        });
  }

  private List<String> meaning(String file) {
    List<String> ad = bed.run("condor_submit", "-dry-run", "-", file).succeeded().lines().toList();
    List<String> meaning = new ArrayList<>();
    ad.stream()
        .filter(line -> line.matches("(?i)(Request\\w*GPUs|Sing\\w+)=.*"))
        .sorted()
        .forEach(meaning::add);
    String clause =
        ad.stream()
            .filter(line -> line.matches("Require(ments|GPUs)=\\(?regexp.*"))
            .map(line -> line.replaceFirst("\\w+=(.*?)( && .*|$)", "$1"))
            .findFirst()
            .orElseThrow();
    List<String> command = new ArrayList<>(List.of("condor_status", "-limit", "1", "-af:n"));
    for (String device :
        List.of("Tesla V100-PCIE-32GB", "gfx906", "NVIDIA L40S", "NVIDIA GeForce GTX 1080")) {
      command.add(clause.replaceFirst("(TARGET.GPUs_)?DeviceName", '"' + device + '"'));
    }
    bed.run("", command).succeeded().lines().map(String::strip).forEach(meaning::add);
    return meaning;
  }
}
