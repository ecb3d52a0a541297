package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CondorGpusGuideIT {
  /** Serves as both tensorflow and torch. A device is the GPU, and where the module lies. */
  private static final String FRAMEWORK =
      """
      import os, sys
      config = cuda = sys.modules[__name__]
      gpus = [gpu + " " + __file__ for gpu in os.environ["_CONDOR_AssignedGPUs"].split(",")]
      list_physical_devices = lambda kind: gpus
      device_count = gpus.__len__
      get_device_name = gpus.__getitem__
      """;

  /** Each image has only its own framework. */
  private static final String INSTALL =
      """
      images=/cvmfs/unpacked.nikhef.nl/ndpf installer=/project/datagrid/amd_gpu/install_tensorflow.sh
      mkdir -p $images
      for pair in tensorflow:tensorflow pytorch:torch; do
        image=$images/rocm-${pair%:*}
        rm -rf $image
        cp -al "$0" $image
        install -D framework.py $image/usr/lib/python3/dist-packages/${pair#*:}.py
      done
      install -D installer $installer
      rm -rf ~tester/tensorflow
      """;

  @Test
  void theReadmeRunsOnEachModel() {
    Guide guide = new Guide("htcondor-gpus");
    TestBed bed = guide.bed;
    Userland.install(bed);
    Path framework = bed.write("framework.py", FRAMEWORK);
    bed.write(
        "installer",
        "#!/bin/sh\ncd \"${VIRTUAL_ENV:?}\"/lib/*/site-packages && cp "
            + framework
            + " tensorflow.py\n");
    bed.runAsRoot("bash", "-ec", INSTALL, Userland.FOLDER).succeeded();

    assertThat(guide.run("jobwright gpus"))
        .containsPattern("slot1@head.test +2 +[0-2] +31.7G +Tesla V100-PCIE-32GB ")
        .containsPattern("slot1@amd@head.test +2 +[0-2] +16.0G +gfx906 ");
    assertThat(guide.run("gpus mi50.yaml")).contains("gfx906").doesNotContain("V100");

    assertThat(guide.run("render v100.yaml")).contains("request_gpus = 1\n", "regexp(\"V100\"");
    assertThat(guide.run("run v100.yaml")).matches("GPU-(aaaa0001|bbbb0002)\n");
    assertThat(guide.run("run mi50.yaml")).matches("OCL[01]\n");

    guide.run("tensorflow.yaml");
    assertThat(guide.read("tensorflow.txt")).matches("tensorflow OCL[01] /usr/lib/.*\n");
    guide.run("pytorch.yaml");
    assertThat(guide.read("pytorch.txt")).matches("torch OCL[01] /usr/lib/.*\n");

    assertThat(guide.run("view.yaml")).isEqualTo("/opt/view/lib:/.singularity.d/libs\n");
    guide.run("-m venv");
    guide.run("venv.yaml");
    assertThat(guide.read("venv.txt")).matches("tensorflow OCL[01] /home/tester/tensorflow/.*\n");
    guide.assertFinished();
  }

  /** A slot that has given all its GPUs to a job still counts them, and names their model. */
  @Test
  void gpusThatAJobHoldsAreNotFree() {
    TestBed bed = new Guide("htcondor-gpus").bed;
    bed.write("job.yaml", "gpus: {count: 2, model: V100}\ncommand: sleep 600");
    String id = bed.run("bin/jobwright", "submit", "job.yaml", "--on=condor").succeeded().strip();
    try {
      String[] query = {"bin/jobwright", "gpus", "job.yaml", "--json", "--ssh=head"};
      TestBed.await("the job", () -> bed.run(query).succeeded().contains("tester@"));
      TestBed.await("the slot", () -> bed.run(query).succeeded().contains("\"free\":0"));
      assertThat(bed.run(query).succeeded())
          .startsWith(
              "[{\"name\":\"slot1@head.test\",\"gpus\":2,\"free\":0,\"model\":\"Tesla"
                  + " V100-PCIE-32GB\","
                  + "\"memoryBytes\":34078720000,\"capability\":7.0,\"users\":[\"tester@")
          .doesNotContain("},{");
    } finally {
      bed.run("bin/jobwright", "cancel", id).succeeded();
    }
  }
}
