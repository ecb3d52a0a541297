package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import org.junit.jupiter.api.Test;

class RocgdbGuideIT {
  private static final String IMAGE = "docker.io/rocm/pytorch-training:v25.5";

  private static final String RELEASED = "Relinquishing job allocation";

  @Test
  void theReadmeStopsInMainOnAWholeNode() {
    Guide guide = new Guide("rocgdb");
    TestBed bed = guide.bed;
    Userland.install(bed);
    bed.write(
        "bin/Dockerfile",
        "FROM " + Userland.IMAGE + "\nRUN ln -s g++ /usr/bin/hipcc && ln -s gdb /usr/bin/rocgdb\n");
    bed.run("podman", "build", "--tag=" + IMAGE, "bin").succeeded();
    bed.runAsRoot("sh", "-c", "mkdir -p /shared/data /shared/apps; rm -rf ~tester/src").succeeded();
    guide.replace("node.yaml", "pull ", "pull containers-storage:");

    String pulled = guide.converse("node.yaml");
    assertThat(pulled).containsSubsequence("REPOSITORY", "rocm/pytorch-training", RELEASED);
    String id = pulled.replaceFirst("(?s).*Granted job allocation (\\d+).*", "$1");
    assertThat(bed.run("scontrol", "-o", "show", "job", id).succeeded())
        .contains(
            "Partition=256C8G1H_MI325X_Ubuntu22",
            "Account=myteam",
            "OverSubscribe=NO",
            "cpu=16,mem=62.50G,node=1",
            "gres/gpu=8");

    guide.run("cp hello-gpu.cpp");
    assertThat(guide.converse("debug.yaml", "(gdb)", "backtrace", "#0", "quit", "Quit anyway", "y"))
        .containsSubsequence(
            "/workdir/src/a.out", "Breakpoint 1, ", "main", "#0 ", "hello-gpu.cpp", RELEASED);

    String typed =
        "echo at $PWD on $(ls /dev/dri/* /dev/kfd | wc -l); ls -d /shared/*; src/a.out; exit";
    assertThat(guide.converse("shell.yaml", "# ", typed))
        .containsSubsequence(
            "at /workdir on 9", "/shared/apps", "/shared/data", "Hello from the host", RELEASED);
    guide.assertFinished();
  }
}
