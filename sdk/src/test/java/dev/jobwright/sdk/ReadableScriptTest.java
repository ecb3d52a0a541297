package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Templates;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts are laid out for a reader, and the layout changes nothing that they do. */
class ReadableScriptTest {
  /** Its script has helpers. The stand-in for Apptainer runs what follows the image. */
  private static final String STEP_WITH_HELPERS = "{container: a.sif, command: [echo, inside]}";

  @TempDir Path directory;

  @Test
  void noExampleHasALineOver120ColumnsThatCouldBeBroken() throws IOException {
    Renderer renderer = Renderer.create();
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Project.root().resolve("examples"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
        if (Files.readString(file).matches("(?s).*(kind: site|\\$\\{params).*")) {
          continue;
        }
        for (Target target : renderer.targets(file)) {
          if (renderer.check(file, target).stream().noneMatch(Diagnostic::isError)) {
            for (Artifact artifact : renderer.render(file, target).files()) {
              lines.addAll(artifact.text().lines().toList());
            }
          }
        }
      }
    }

    assertThat(lines).hasSizeGreaterThan(1000);
    assertThat(lines.stream().filter(line -> line.length() > 120).distinct())
        .allMatch(
            line -> line.strip().matches("(\"([^\"\\\\]|\\\\.)*+\"|'[^']*+'|[^\\s\"'])++( \\\\)?"));
  }

  @Test
  void theJobsCommandStandsAboveTheHelpers() {
    List<String> lines =
        slurm("{gpus: 1, container: docker.io/library/debian, command: [python3, train.py]}")
            .lines()
            .map(String::strip)
            .toList();

    assertThat(lines.indexOf("python3 train.py"))
        .isBetween(1, 20)
        .isLessThan(lines.indexOf("bind_path() {"));
    assertThat(lines)
        .contains("--init \\", "--workdir=\"$PWD\" \\")
        .doesNotContain("share_path() {", "require_shell() {");
  }

  @Test
  void aLongCommandHasOneOptionOnEachLine() throws IOException {
    String value = "v".repeat(50);
    String yaml =
        "{steps: [{command: [echo, --a, %1$s, --b=%1$s, -d, '%1$s x'], stdout: out}]}"
            .formatted(value);

    assertThat(slurm(yaml))
        .endsWith("echo \\\n  --a V \\\n  --b=V \\\n  -d 'V x' \\\n  >out\n".replace("V", value));
    run(yaml);
    assertThat(directory.resolve("out")).hasContent("--a V --b=V -d V x".replace("V", value));
  }

  @Test
  void setUpAndShellCodeMeanTheSameBesideHelpers() throws IOException {
    String yaml =
        """
        setup:
          - shell: |
              shopt -s extglob expand_aliases
              alias say=echo
              declare -x KEPT=kept
              trap 'echo "$KEPT"' EXIT
        steps:
          - %s
          - shell: |
              case ab in @(ab|cd)) say "$1" ;; esac
              cat <<END
              unindented
              END
          - container: a.sif
            shell: |
              echo 'it'\\''s
                "$two"' \\
                lines
          - shell: |
              shopt -u extglob
              declare -x KEPT=changed
        """;

    assertThat(run(yaml.formatted(STEP_WITH_HELPERS)))
        .isEqualTo("inside\nargument\nunindented\nit's\n  \"$two\" lines\nchanged\n");
  }

  @Test
  void setUpStandsAboveItsHelpersAndWraps() {
    String yaml =
        """
        rows: [{a: %1$s, b: %1$s}]
        setup: [module: %1$s %1$s2, shell: ulimit -s unlimited]
        command: [a]
        """;

    String script = slurm(yaml.formatted("m".repeat(60)));

    assertThat(script)
        .containsSubsequence("load_modules m", "ulimit -s", "  a\n", "load_modules() {");
    assertThat(script.lines()).allMatch(line -> line.length() <= 120);
  }

  @Test
  void aUsersBlocksStillFollowSetUp() throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve("v/bin")).resolve("activate"), "ACTIVE=yes\n");
    JobSpec job = parse("{setup: [venv: v], command: [echo, step]}");

    for (Map.Entry<Templates.Block, String> block :
        Map.of(
                Templates.Block.SETUP, "${content}echo $ACTIVE",
                Templates.Block.STEPS, "echo $ACTIVE\n${content}")
            .entrySet()) {
      Templates templates = Templates.standard().with(block.getKey(), block.getValue());
      assertThat(execute(Slurm.create().withTemplates(templates).batch(job).main().text()))
          .isEqualTo("yes\nstep\n");
    }
  }

  @Test
  void codeForAContainerKeepsItsLinesUnlessOneCouldBeADirective() {
    assertThat(slurm("{container: a.sif, shell: \"a=1\\necho $a\"}")).contains("'a=1\necho $a'");
    assertThat(slurm("{container: a.sif, shell: \"a=1\\n#PBS -N other\"}"))
        .doesNotContain("\n#PBS");
  }

  @Test
  void aUsersTemplateStillGetsTheHelpersInItsPrologue() throws IOException {
    Templates templates =
        Templates.standard()
            .with(
                Templates.Output.SLURM,
"""
#!/bin/bash
${prologue}
<#list steps as step>
echo ${step.program}
${step.code}
</#list>
""");
    JobSpec job = parse("steps: [" + STEP_WITH_HELPERS + ", {command: ['true']}]");

    assertThat(execute(Slurm.create().withTemplates(templates).batch(job).main().text()))
        .isEqualTo("echo\ninside\ntrue\n");
  }

  private String run(String yaml) throws IOException {
    return execute(slurm(yaml));
  }

  private String execute(String script) throws IOException {
    Path engine = directory.resolve("apptainer");
    Files.writeString(
        engine, "#!/bin/sh\nuntil [ \"$1\" = ./a.sif ]; do shift; done\nshift\nexec \"$@\"\n");
    Files.setPosixFilePermissions(engine, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(directory.resolve("job.sh"), script);
    Map<String, String> env = Map.of("PATH", directory + ":" + System.getenv("PATH"));
    return Processes.run(directory, env, "", List.of("bash", "job.sh", "argument")).succeeded();
  }

  private static String slurm(String yaml) {
    return Slurm.create().batch(parse(yaml)).main().text();
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
