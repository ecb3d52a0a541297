package dev.jobwright.podman;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the script on a made-up node, with a "podman" that prints its arguments. */
class GpuDevicesTest {
  @TempDir Path node;

  /**
   * The driver's order is not that of the numbers; 129 is an unused partition; 144 cannot be
   * opened.
   */
  @BeforeEach
  void makeNode() throws IOException {
    List<Integer> minors = List.of(0, 136, 128, 144, 152);
    for (int i = 0; i < minors.size(); i++) {
      Path folder = Files.createDirectories(node.resolve("sys/class/kfd/kfd/topology/nodes/" + i));
      Files.writeString(
          folder.resolve("properties"),
          "drm_render_minor "
              + minors.get(i)
              + "\n"
              + (i == 0 ? "" : "unique_id 1844674407370955160" + i + "\n"));
    }
    Files.createDirectories(node.resolve("dev/dri"));
    for (String device :
        List.of("kfd", "dri/renderD128", "dri/renderD129", "dri/renderD136", "dri/renderD152")) {
      Files.createFile(node.resolve("dev").resolve(device));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AMD|ROCR_VISIBLE_DEVICES=1,2|kfd renderD128 renderD152",
        "AMD|ROCR_VISIBLE_DEVICES=GPU-fffffffffffffff2|kfd renderD128",
        "AMD|CUDA_VISIBLE_DEVICES=OCL1,OCL2|kfd renderD128 renderD152",
        "AMD|OTHER=1|kfd renderD136 renderD128 renderD152",
        "AMD|SLURM_JOB_ID=7|kfd",
        "NVIDIA|SLURM_JOB_ID=7 CUDA_VISIBLE_DEVICES=0,1 SLURM_JOB_GPUS=2,3|gpu=2 gpu=3",
        "NVIDIA|CUDA_VISIBLE_DEVICES=GPU-0123abcd|gpu=GPU-0123abcd-4567-89ef",
        "NVIDIA|CUDA_VISIBLE_DEVICES=MIG-1-2 SLURM_JOB_GPUS=2|gpu=MIG-1-2",
        "NVIDIA|OTHER=1|gpu=all",
        "NVIDIA|SLURM_JOB_ID=7|''"
      })
  void passesTheTasksDevices(GpuRequest.Vendor vendor, String variables, String devices) {
    assertThat(
            run(vendor, variables)
                .succeeded()
                .lines()
                .filter(word -> word.startsWith("--device="))
                .map(word -> word.substring(word.lastIndexOf('/') + 1))
                .collect(Collectors.joining(" ")))
        .isEqualTo(devices);
  }

  @ParameterizedTest
  @CsvSource({"rw-rw----,true", "rw-rw-rw-,false"})
  void aDeviceOfAGroupNeedsThatGroupAndCrun(String mode, boolean crun) throws IOException {
    Files.setPosixFilePermissions(node.resolve("dev/kfd"), PosixFilePermissions.fromString(mode));

    List<String> words = run(GpuRequest.Vendor.AMD, "OTHER=1").succeeded().lines().toList();

    assertThat(words).contains("--group-add=keep-groups").doesNotContain("--privileged");
    assertThat(words.contains("--runtime=crun")).isEqualTo(crun);
  }

  @Test
  void aJobOfNoVendorKnowsHtcondorsNamesForAmdGpus() {
    assertThat(run(GpuRequest.perNode(1), "CUDA_VISIBLE_DEVICES=OCL0").succeeded())
        .contains("/dev/kfd")
        .doesNotContain("nvidia");
  }

  @Test
  void stopsIfAGpuIsMissing() {
    Outcome outcome = run(GpuRequest.Vendor.AMD, "ROCR_VISIBLE_DEVICES=3");
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("AMD GPU 3");
  }

  private Outcome run(GpuRequest.Vendor vendor, String variables) {
    return run(GpuRequest.perNode(2).withVendor(vendor), variables);
  }

  private Outcome run(GpuRequest gpus, String variables) {
    JobSpec job =
        JobSpec.builder("gpus")
            .gpus(gpus)
            .container(ContainerSpec.builder("localhost/a").build())
            .step(Step.of("true"))
            .build();
    String script =
        Bash.create()
            .script(job)
            .main()
            .text()
            .replace("/sys/class", "./sys/class")
            .replace("/dev/dri", "./dev/dri")
            .replace("/dev/kfd", "./dev/kfd")
            .replaceAll("(?m)^ *guard_podman .*", "");
    String standIns =
        """
        unset "${!SLURM_@}" CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES
        podman() { printf '%s\\n' "$@"; }
        crun() { :; }
        nvidia-smi() { echo 'GPU 0: Tesla V100 (UUID: GPU-0123abcd-4567-89ef)'; }
        """;
    return Processes.run(node, "bash", "-c", standIns + "export " + variables + "\n" + script);
  }
}
