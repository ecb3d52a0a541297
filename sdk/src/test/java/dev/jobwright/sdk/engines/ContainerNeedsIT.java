package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program in a container finds what its job relies on. */
class ContainerNeedsIT {
  private static final String PODMAN = "{image: localhost/busybox}";
  private static final String WHOLE_JOB = "{image: localhost/busybox, scope: job}";
  private static final String APPTAINER = "{image: /opt/images/busybox}";
  private static final String SINGULARITY = "{image: /opt/images/busybox, engine: singularity}";

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(strings = {PODMAN, WHOLE_JOB, APPTAINER, SINGULARITY})
  void everyPathThatTheJobNamesWorksInside(String container) {
    String outside = outsideHomeAndTmp();
    String layout =
        """
        cd %s
        mkdir job 'a, "tmp"' in linked out
        ln -s job link-to-job
        echo named >in/a
        echo linked >linked/b
        ln -s "$PWD/linked" job/data
        """;
    bed.run("sh", "-ec", layout.formatted(outside)).succeeded();
    String yaml =
        """
        container: %s
        workdir: OUTSIDE/link-to-job
        env: {TMPDIR: 'OUTSIDE/a, "tmp"'}
        files: {in: [OUTSIDE/in/a, data], out: [OUTSIDE/out/new/c, here]}
        shell: |
          echo temporary >"$(mktemp)"
          mkdir OUTSIDE/out/new
          cat OUTSIDE/in/a data/b >OUTSIDE/out/new/c
          echo 'it''s here' >here
          rm OUTSIDE/in/a
        """;

    local(yaml.formatted(container).replace("OUTSIDE", outside)).succeeded();

    assertThat(
            bed.run("sh", "-ec", "cd $0; cat a,*/* out/new/c job/here; ls in", outside).succeeded())
        .isEqualTo("temporary\nnamed\nlinked\nits here\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PODMAN,
        APPTAINER,
        "{image: localhost/busybox, options: [-v, 'OUTSIDE/real/:OUTSIDE/real']}"
      })
  void linksAreFollowedAtAnyStep(String container) {
    String outside = outsideHomeAndTmp();
    String layout =
        """
        mkdir data $0/real $0/samples $0/out
        echo chained >$0/real/a
        echo listed >$0/samples/b
        ln -s real $0/scratch
        ln -s $0/scratch/a chain
        ln -s $0/samples/b data/b
        ln -s loop data/loop
        ln -s $0/out results
        """;
    bed.run("sh", "-ec", layout, outside).succeeded();
    String yaml =
        """
        container: %s
        files: {in: [chain, data, OUTSIDE/real/a], out: [results/run1/x]}
        command: [sh, -ec, 'mkdir results/run1; cat chain data/b >results/run1/x']
        """;

    local(yaml.formatted(container).replace("OUTSIDE", outside)).succeeded();

    assertThat(bed.run("cat", outside + "/out/run1/x").succeeded()).isEqualTo("chained\nlisted\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {APPTAINER, SINGULARITY})
  void anInheritedTmpdirWorksInEachTask(String container) {
    String outside = outsideHomeAndTmp();
    JobSpec job = parse("{container: " + container + ", launcher: srun, command: [mktemp]}");

    String id =
        bed.sbatch(
            Slurm.create().batch(job).main().text(),
            "--output=log",
            "--error=errors",
            "--export=ALL,TMPDIR=" + outside);

    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("errors")).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("log")).startsWith(outside + "/tmp.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/no where", "/no`id`where"})
  void singularityDoesNotStartElsewhereThanInTheWorkdir(String missing) {
    String yaml =
        "{container: {image: /opt/images/busybox, engine: singularity, workdir: '%s'}, command:"
            + " pwd}";
    assertThat(local(yaml.formatted("/bin")).succeeded()).isEqualTo("/bin\n");

    local(yaml.formatted(missing));
    assertThat(bed.run("sh", "-c", "! ./job.sh 2>&1").succeeded()).contains(missing);
  }

  @Test
  void aDeclaredFileDoesNotHideTheImagesPrograms() {
    String yaml =
        "{container: localhost/busybox, files: {in: [/bin/bash, /etc/hosts], out: [/bin/x]},"
            + " command: [ls, /bin/ash]}";
    assertThat(local(yaml).succeeded()).isEqualTo("/bin/ash\n");
  }

  @Test
  void aSitesSingularityRunsItsImagesAndTakesAnyValue() {
    Site site =
        SpecFiles.create().parseSite("s.yaml", "{kind: site, containers: {engine: singularity}}");
    JobSpec job =
        parse(
            """
            container: {image: /opt/images/busybox, env: {A: plain, B: '$(id) `id` "\\ $HOME'}}
            env: {C: '$(id) \\"'}
            command: [sh, -c, 'printf "%s\\n" "$A" "$B" "$C" "$SINGULARITY_NAME" "$APPTAINER_NAME"']
            """);

    assertThat(bed.run(Bash.at(site).script(job).main().text(), List.of("bash")).succeeded())
        .isEqualTo("plain\n$(id) `id` \"\\ $HOME\n$(id) \\\"\nbusybox\n\n");
    assertThat(Slurm.at(site).batch(parse("{command: a, container: b.sif}")).main().text())
        .contains("singularity exec");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mounts: [/dev/shm]", "options: [-v, '/dev/shm:/dev/shm']", "ipc: host"})
  void theNodesSharedMemoryIsNotHiddenFromAJobThatAsksForIt(String setting) {
    String file = bed.run("mktemp", "-p", "/dev/shm").succeeded().strip();

    local("{container: {image: localhost/busybox, %s}, command: [rm, %s]}".formatted(setting, file))
        .succeeded();

    assertThat(bed.run("test", "-e", file).status()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", options: [--shm-size=200m]", ", ipc: private"})
  void sharedMemoryHoldsMoreThanTheEnginesDefault(String more) {
    String yaml =
        """
        container: {image: localhost/busybox%s}
        command: [sh, -ec, 'f=$(mktemp -p /dev/shm); fallocate -l 100M $f; rm $f; echo fits']
        """;
    assertThat(local(yaml.formatted(more)).succeeded()).isEqualTo("fits\n");
  }

  @Test
  void tasksOnTwoNodesReachEachOther() {
    JobSpec job =
        parse(
            """
            resources: {nodes: 2, tasks: 2, time: 2m}
            container: localhost/busybox
            launcher: srun
            shell: |
              port=$((20000 + SLURM_JOB_ID % 10000))
              if [ "$SLURM_PROCID" = 0 ]; then
                echo "$SLURMD_NODENAME" >first
                timeout 60 nc -l -p $port -e sh -c 'cat >heard'
              else
                for try in $(seq 60); do echo hello | nc "$(cat first)" $port && break; sleep 1; done
              fi
            """);

    String id = bed.sbatch(Slurm.create().batch(job).main().text(), "--output=log");

    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("heard")).isEqualTo("hello\n");
  }

  @Test
  void aShellStepThatAnEntrypointSwallowsFails() {
    String image = image("tool", "[\"/bin/echo\", \"tool got:\"]");

    for (String scope : List.of("rank", "job")) {
      Outcome swallowed =
          local("{container: {image: %s, scope: %s}, shell: 'true'}".formatted(image, scope));
      assertThat(swallowed.status()).isEqualTo(1);
      assertThat(swallowed.err()).contains("entrypoint: \"\"");
    }
    assertThat(
            local("{container: {image: " + image + ", entrypoint: ''}, shell: echo ran}")
                .succeeded())
        .isEqualTo("ran\n");
    assertThat(local("{container: " + image + ", command: [a]}").succeeded())
        .isEqualTo("tool got: a\n");
  }

  @Test
  void anEntrypointThatRunsItsArgumentsKeepsItsEffect() {
    String image = image("passing", "[\"env\", \"PREPARED=yes\"]\nUSER 4321");

    Outcome outcome =
        local(
            "{container: "
                + image
                + ", env: {status: mine}, shell: 'echo $PREPARED $status; exit 7'}");

    assertThat(outcome).isEqualTo(new Outcome(7, "yes mine\n", ""));
  }

  @Test
  void anInteractiveJobGetsShWhereTheImageHasNoBash() {
    bed.write(
        "job.srun",
        Renderer.create().render(parse("container: localhost/busybox"), Target.SRUN).main().text());

    assertThat(bed.runInTerminal("bash job.srun", "echo in-$((6 * 7)); exit\n").succeeded())
        .contains("in-42");
  }

  /** As a cluster's scratch file system is. */
  private String outsideHomeAndTmp() {
    return bed.run("sh", "-c", "mktemp -d /run/user/$(id -u)/scratch.XXXXXX").succeeded().strip();
  }

  private String image(String name, String entrypoint) {
    bed.write("Containerfile", "FROM localhost/busybox\nENTRYPOINT " + entrypoint + "\n");
    bed.run("podman", "build", "--quiet", "--tag", "localhost/" + name, ".").succeeded();
    return "localhost/" + name;
  }

  private Outcome local(String yaml) {
    bed.write("job.sh", Bash.create().script(parse(yaml)).main().text());
    return bed.run("./job.sh");
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
