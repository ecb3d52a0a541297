package dev.jobwright.gradleplugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.gradleplugin.UserBuild.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MistakesTest {
  @TempDir Path directory;

  @Test
  void aMistakeFailsItsTaskWithPlaceAndRemedy() throws Exception {
    UserBuild build = new UserBuild(directory.resolve("build"));
    build.project("file", "");
    build.write("file/src/main/jobs/bad.yaml", "command: [./solver]\nresources:\n  memory: 16\n");
    build.project("site", "jobwright.sites.from('nowhere.yaml')");
    build.project("target", "jobwright.targets = ['slrum']");
    build.project("fine", "");
    // With the same files as "fine", these must not get its result from the cache.
    for (String project : List.of("file", "site", "target", "fine")) {
      build.write(project + "/src/main/jobs/a-good.yaml", "command: [hostname]");
    }
    build.project("empty", "");

    Result result = build.gradle("build", "--continue");

    assertThat(result.status()).isNotZero();
    for (String task : List.of("jobwrightCheck", "jobwrightGenerate")) {
      assertThat(result.projects(task, "FAILED"))
          .as(result.log())
          .containsExactly("file", "site", "target");
      assertThat(result.projects(task, "RAN")).containsExactly("empty", "fine");
    }
    assertThat(result.log())
        .containsPattern("bad.yaml:3: error: resources.memory.*\n +fix: ")
        .contains("nowhere.yaml: error: there is no such file")
        .contains("there is no target \"slrum\". Use any of [slurm,");
    assertThat(build.path("file/build/jobwright")).isEmptyDirectory();
  }
}
