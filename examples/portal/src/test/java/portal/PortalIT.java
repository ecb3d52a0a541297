package portal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.run.Host;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The portal as a process of its own, with the test bed's Slurm at the far end of SSH. */
class PortalIT {
  /** The tool needs about 220 MB for these. */
  private static final int WORDS = 2_400_000;

  private TestBed bed;
  private String order;
  private String classPath;

  @BeforeEach
  void install() throws IOException {
    bed = TestBed.open().needing("apptainer");
    order = bed.directory().getFileName().toString();
    classPath = copyClassPath();
    bed.write("site.yaml", "kind: site\nscheduler: slurm\nssh: head\n");
    bed.write("count-words", Processes.read(Project.example("portal/tool/count-words")));
    bed.run("sh", "-ec", "cp -r /opt/images/busybox image; cp count-words image/bin").succeeded();
    bed.run("sh", "-c", "seq \"$0\" | sed s/^/w/ >input; echo w7 w7 >>input", "" + WORDS)
        .succeeded();
  }

  @Test
  void itSurvivesBeingKilledAndAKillForMemory() throws IOException {
    List<String> beforeGrowing = runUntilFollowing(1);
    List<String> afterGrowing = runUntilFollowing(2);
    String last = bed.run("", portal()).succeeded();

    List<String> followed = followed(last);
    assertThat(followed)
        .startsWith(afterGrowing.toArray(String[]::new))
        .startsWith(beforeGrowing.get(0));
    assertThat(queued())
        .containsExactlyElementsOf(
            IntStream.range(0, followed.size())
                .mapToObj(i -> followed.get(i) + " " + (128 << i) + "M")
                .toList());
    assertThat(last)
        .containsSubsequence(
            "cause: memory", "read 2400000 lines\ndone\n", "succeeded", "CPU seconds", "fetched");
    assertThat(Integer.parseInt(last.replaceAll("(?s).*peak MiB: (\\d+).*", "$1")))
        .isBetween(128, 512);
    List<String> counts =
        Files.readAllLines(bed.directory().resolve("results/" + order + ".counts"));
    assertThat(counts.size()).isEqualTo(WORDS);
    assertThat(counts.stream().filter(line -> !line.endsWith(" 1"))).containsExactly("w7 3");
  }

  /** Kills the portal with SIGKILL once it follows this many jobs, and returns their ids. */
  private List<String> runUntilFollowing(int jobs) {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", ": >log; \"$@\" >>log 2>&1 & echo $!", "sh"));
    command.addAll(portal());
    String pid = bed.run("", command).succeeded().strip();
    try {
      TestBed.await(
          "job " + jobs + " to be followed",
          () ->
              followed(bed.read("log")).size() >= jobs || bed.run("kill", "-0", pid).status() != 0);
    } finally {
      assertThat(bed.run("kill", "-KILL", pid).status()).as(bed.read("log")).isZero();
    }
    return followed(bed.read("log"));
  }

  private List<String> portal() {
    return List.of(
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        classPath,
        "portal.Portal",
        "site.yaml",
        bed.directory().resolve("image").toString(),
        order,
        "input",
        "results");
  }

  private static List<String> followed(String output) {
    return output
        .lines()
        .filter(line -> line.startsWith("following slurm:"))
        .map(line -> line.substring(line.indexOf(':') + 1))
        .toList();
  }

  /** The id and memory of each job for this order that Slurm itself knows of. */
  private List<String> queued() {
    String query = "sacct -nXP --delimiter=' ' -S now-1hour -o JobID,ReqMem --name \"$0\"";
    return bed.run("sh", "-c", query, "count-" + order).succeeded().lines().toList();
  }

  /** The test bed sees only the test's folder. */
  private String copyClassPath() throws IOException {
    List<String> copies = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty() && Files.exists(Path.of(entry))) {
        String copy = "lib/" + copies.size() + ".jar";
        Host.local().in(bed.directory().toString()).upload(Path.of(entry), copy);
        copies.add(copy);
      }
    }
    return String.join(":", copies);
  }
}
