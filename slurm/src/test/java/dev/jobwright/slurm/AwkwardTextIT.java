package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Awkward strings through real sbatch and srun. */
class AwkwardTextIT {
  private final TestBed bed = TestBed.open();

  @Test
  void argumentsAndValuesArriveDirectlyAndThroughSrun() {
    JobSpec.Builder job = JobSpec.builder("text");
    List<String> names = new ArrayList<>();
    for (String text : AwkwardText.SAMPLES) {
      names.add("V" + names.size());
      job.env(names.get(names.size() - 1), text);
    }
    List<String> noColon = AwkwardText.SAMPLES.stream().filter(text -> !text.equals(":")).toList();
    for (Launcher launcher : List.of(Launcher.NONE, Launcher.SRUN)) {
      job.step(
          Step.builder("printf").arg("%s\\0").args(AwkwardText.SAMPLES).launcher(launcher).build());
      job.step(Step.builder("printf").arg("%s\\0").args(noColon).launcher(launcher).build());
      job.step(Step.builder("printenv").arg("-0").args(names).launcher(launcher).build());
    }
    String all = String.join("\0", AwkwardText.SAMPLES) + "\0";
    assertThat(Samples.output(bed, job.inheritEnv(false)))
        .isEqualTo((all + String.join("\0", noColon) + "\0" + all).repeat(2));
  }

  @Test
  void namesDirectoriesAndLogsArriveOrAreRefusedByField() throws IOException {
    Map<String, String> expectedLogs = new LinkedHashMap<>();
    List<String> ids = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    Slurm slurm = Slurm.at(Samples.siteOf(bed));
    for (String text : AwkwardText.SAMPLES.stream().filter(sample -> !sample.isBlank()).toList()) {
      Path directory = Files.createDirectory(bed.directory().resolve(text));
      Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
      JobSpec.Builder job =
          job(Step.shell("printf '%s\\0' \"$SLURM_JOB_NAME\" \"$PWD\""))
              .name(text)
              .workdir(text)
              .stdout(text);
      List<String> errors = Samples.findings(slurm.check(job.build()));
      if (errors.equals(List.of("warning stdout cannot-encode"))) {
        assertThat(text).contains("\\");
      } else if (errors.isEmpty()) {
        ids.add(bed.sbatch(Samples.script(job)));
        expectedLogs.put(text + "/" + text, text + "\0" + directory + "\0");
      } else {
        assertThat(errors)
            .contains("error name cannot-encode", "error stdout cannot-encode")
            .allMatch(error -> error.endsWith("cannot-encode"));
        refused.add(text);
      }
    }
    TestBed.await(
        "the jobs to end",
        () -> bed.run("squeue", "-h", "-j", String.join(",", ids)).succeeded().isEmpty());
    assertThat(refused).allMatch(text -> text.contains("\n"));
    assertThat(expectedLogs)
        .hasSizeGreaterThan(45)
        .allSatisfy((log, content) -> assertThat(bed.read(log)).isEqualTo(content));
  }

  @Test
  void percentSignsAreTextBesideReferences() {
    String id =
        Samples.submit(
            bed,
            job(Step.of("echo", "found"))
                .name("top5%auc")
                .stdout(Word.parse("${job.name}-%j-${job.id}-${USER}-${node.name}"))
                .queue("256C8G1H_MI325X_Ubuntu22"));
    bed.awaitSlurm(id);
    assertThat(bed.read("top5%auc-%j-" + id + "-tester-amd1")).isEqualTo("found\n");
  }
}
