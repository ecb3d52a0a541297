package dev.jobwright.plugincore.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  @TempDir Path directory;

  private final List<Path> sites = new ArrayList<>();
  private final List<String> asked = new ArrayList<>();
  private final List<String> logged = new ArrayList<>();

  @Test
  void withoutTargetsEachSiteGetsThatOfItsScheduler() throws IOException {
    write("jobs/a.yaml", "command: [hostname]");
    sites.add(write("pool.yaml", "kind: site\nscheduler: condor"));
    sites.add(write("any.yaml", "kind: site"));

    assertThat(render())
        .map(Output::folder)
        .containsExactly(Path.of("pool/condor"), Path.of("any/slurm"));
    assertThat(render("shell"))
        .map(Output::folder)
        .containsExactly(Path.of("pool/shell"), Path.of("any/shell"));
  }

  @Test
  void theProjectIsAskedOnceForEachValueThatAJobOrSiteReads() throws IOException {
    write("jobs/a.yaml", "command: [echo, '${project.version}', '${project.version}']");
    sites.add(write("north.yaml", "kind: site\ndefaults: {account: '${project.name}'}"));

    assertThat(render("slurm", "shell").get(0).artifacts().main().text())
        .contains("--account=the-name", "echo the-version the-version");
    assertThat(asked).containsExactly("name", "version");
  }

  @Test
  void theFingerprintFollowsASheetThatAParameterNames() throws IOException {
    write("jobs/a.yaml", "rows: {from: '../${params.sheet}'}\ncommand: [echo, '${row.id}']");
    List<String> missing = build().references().fingerprint();
    write("rows.csv", "id\n1\n");
    List<String> first = build().references().fingerprint();
    write("rows.csv", "id\n2\n");

    assertThat(List.of(missing, first, build().references().fingerprint())).doesNotHaveDuplicates();
  }

  @Test
  void onlyAJavaStepWithoutAClassPathOfItsOwnReadsTheProjects() throws IOException {
    write("jobs/a.yaml", "command: [echo, '${params.text}', '${project.version}']");
    write("jobs/b.yaml", "java: {main: app.Main, classPath: /opt/app.jar}");
    assertThat(References.mayReadClassPath(files())).isFalse();

    write(
        "jobs/c.yaml",
        """
        kind: workflow
        jobs:
          - name: fit
            rows: {from: '${params.sheet}'}
            resources: {memory: '${params.memory}'}
            java: {main: '${params.main}', release: '${params.release}'}
        """);
    assertThat(References.mayReadClassPath(files())).isTrue();
  }

  @Test
  void aMissingParameterIsToBeSetInTheBuild() throws IOException {
    write("jobs/a.yaml", "command: [echo, '${params.size}']");

    assertThatThrownBy(this::render)
        .isInstanceOf(BuildFailure.class)
        .hasMessageContaining("a.yaml:1");
    assertThat(logged).anyMatch(line -> line.contains("[size]. Set it in the plugin's parameters"));
  }

  @Test
  void twoFilesMayNotGiveTheSameOutput() throws IOException {
    write("jobs/a.yaml", "command: [hostname]");
    write("jobs/a.yml", "command: [date]");

    assertThatThrownBy(this::render).hasMessageContaining("both give a.sbatch");
  }

  private List<Output> render(String... targets) throws IOException {
    return build(targets).render((severity, message) -> logged.add(message));
  }

  private Build build(String... targets) {
    return new Build(
        files(),
        List.of(targets),
        Optional.empty(),
        Map.of("sheet", "rows.csv"),
        name -> {
          asked.add(name);
          return Optional.of("the-" + name);
        });
  }

  private JobFiles files() {
    return new JobFiles(directory.resolve("jobs"), sites);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }
}
