package dev.jobwright.sdk.launch;

import static dev.jobwright.testsupport.Processes.assertPassesShellCheck;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.Scripts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launch that a job and a site lead to, and the launches that are refused. */
class MpiLaunchTest {
  private static final String TWO_NODES = "resources: {nodes: 2, tasksPerNode: 1}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          openmpi                                         |                       | pmix    |
          {implementation: openmpi, version: 5.0.7}       | pmi2, pmix, pmix_v5   | pmix    |
          {implementation: openmpi, pmixVersion: 4.2.9}   | pmix, pmix_v4, pmix_v5| pmix_v4 |
          {implementation: openmpi, pmixVersion: 4.2.9}   | pmix, pmix_v5         | pmix    |
          {implementation: openmpi, pmixVersion: 4.2.9}   |                       | pmix    |
          openmpi                                         | pmix_v3, pmix_v10     | pmix_v10|
          openmpi                                         | pmix, pmix_v1         |         | mpi-fallback
          openmpi                                         | none, pmi2, openmpi   |         | mpi-fallback
          {implementation: openmpi, version: 2.1.6}       | pmi2, pmix            |         | mpi-fallback
          {implementation: openmpi, builtFor: [pmix, pmi2]} | none, pmi2          | pmi2    |
          {implementation: openmpi, version: 5, builtFor: pmi2} | pmi2            |         | mpi-fallback
          mpich                                           |                       | pmi2    | mpi-guess
          mpich                                           | none, pmix            |         | mpi-fallback
          {implementation: mpich, builtFor: pmix}         | pmi2, pmix            | pmix    |
          {implementation: mpich, builtFor: none}         | pmi2, pmix            |         | mpi-fallback
          intelmpi                                        | pmi2, pmix            |         | mpi-fallback
          {implementation: intelmpi, builtFor: pmi2}      |                       | pmi2    |
          cray-mpich                                      |                       | cray_shasta |
          {implementation: mpich, builtFor: cray_shasta}  | cray_shasta, pmi2     | cray_shasta |
          mpich                                           | cray_shasta, pmi2     | pmi2    | mpi-guess
          """)
  void choosesFromTheMpiAndThePlugins(
      String mpi, @Nullable String offered, @Nullable String plugin, @Nullable String note) {
    Site site = site(offered == null ? "" : "slurm: {mpiPlugins: [" + offered + "]}");

    Artifacts files = Slurm.at(site).batch(job("mpi: " + mpi));

    assertThat(files.main().text())
        .contains(plugin == null ? "\"${step1_mpirun?}\" -n 2 " : "--mpi=" + plugin + " ");
    assertThat(files.warnings())
        .extracting(Diagnostic::code)
        .containsExactlyElementsOf(Stream.ofNullable(note).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mpi: mpich                                     | cray_shasta | NOTE
          mpi: {implementation: mpich, root: /opt/mine}  | cray_shasta | WARNING
          mpi: craympich                                 | cray_shasta |
          mpi: {implementation: mpich, builtFor: pmi2}   | pmi2        |
          mpi: mpich; pmi: pmi2                          | pmi2        |
          mpi: mpich; container: /image.sif              | pmi2        | NOTE
          mpi: openmpi                                   | pmix        |
          """)
  void onACrayOnlyAnMpichThatMayBeCraysKeepsTheDefault(
      String keys, String plugin, Diagnostic.@Nullable Severity guess) {
    Artifacts files = Slurm.at(site("slurm: {mpiDefault: cray_shasta}")).batch(job(keys));

    assertThat(files.main().text()).contains("--mpi=" + plugin + " ");
    assertThat(files.warnings())
        .extracting(Diagnostic::severity)
        .containsExactlyElementsOf(Stream.ofNullable(guess).toList());
  }

  @Test
  void aSitesCrayMpichServesAJobThatNamesMpich() {
    Site site =
        site("slurm: {mpiDefault: pmi2}\nmpi: {installations: [{implementation: craympich}]}");
    Artifacts files = Slurm.at(site).batch(job("mpi: mpich"));

    assertThat(files.main().text()).contains("srun --mpi=cray_shasta ");
    assertThat(files.warnings()).isEmpty();
    assertThat(site(SpecFiles.toYaml(site).replace("kind: site\n", ""))).isEqualTo(site);
  }

  /** Each of these would run every task as rank 0, and most would exit 0. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mpi: openmpi; pmi: none                                   | mpi-mismatch | pmi
          mpi: openmpi; pmi: pmi2                                   | mpi-mismatch | pmi
          mpi: openmpi; pmi: openmpi                                | mpi-mismatch | pmi
          mpi: {implementation: openmpi, version: 5.0.7}; pmi: pmi2 | mpi-mismatch | pmi
          mpi: {implementation: openmpi, version: 5.0.7}; pmi: cray_shasta | mpi-mismatch | pmi
          mpi: {implementation: openmpi, version: 5, builtFor: pmi2}; pmi: pmi2 | mpi-mismatch | pmi
          mpi: {implementation: openmpi, version: 4, builtFor: pmix}; pmi: pmi2 | mpi-mismatch | pmi
          mpi: openmpi; pmi: cray_shasta                            | mpi-mismatch | pmi
          mpi: {implementation: mpich, builtFor: pmix}; launcher: mpirun | mpi-mismatch | mpi
          mpi: craympich; launcher: mpirun                          | mpi-mismatch | mpi
          mpi: {implementation: mpich, builtFor: cray_shasta}; launcher: mpirun | mpi-mismatch | mpi
          mpi: {implementation: mpich, builtFor: cray_shasta}; pmi: pmi2 | mpi-mismatch | pmi
          mpi: mpich; pmi: none                                     | mpi-mismatch | pmi
          mpi: {implementation: mpich, builtFor: pmi2}; pmi: pmix   | mpi-mismatch | pmi
          mpi: {implementation: mpich, builtFor: pmi2}; pmi: pmix_v5 | mpi-mismatch | pmi
          mpi: {implementation: mpich, builtFor: none}; launcher: srun | mpi-mismatch | launcher
          mpi: openmpi; launcherOptions: [--mpi=none]               | mpi-mismatch | launcherOptions[0]
          mpi: openmpi; launcherOptions: [--mp, pmi2]               | mpi-mismatch | launcherOptions[0]
          translate: {from: mpich, to: openmpi}; pmi: pmi2          | mpi-mismatch | pmi
          translate: {from: interface, to: openmpi}; mpi: mpich     | mpi-mismatch | translate.from
          translate: {from: intelmpi, to: openmpi}; mpi: mpich      | mpi-mismatch | translate.from
          translate: {to: openmpi}                                  | missing-value | translate
          translate: {from: ompi, to: mpich}                        | invalid-value | translate.from
          translate: {from: mpich, to: openmpi, form: mpirun}; launcher: srun | conflict | translate.form
          """)
  void refusesWhatWouldLeaveRanksAlone(String keys, String code, String field) {
    assertThat(errors(keys, Site.unknown())).contains(tuple(code, field));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          translate: {from: mpc, to: mpich}                         | invalid-value | translate.from
          translate: {from: mpich, to: craympich}                   | invalid-value | translate.to
          translate: {from: mpich, to: mpc}                         | invalid-value | translate.to
          translate: {from: mpich, to: mpich, root: wi4mpi}         | invalid-value | translate.root
          translate: {from: mpich, to: mpich, root: /opt/a b}       | cannot-encode | translate.root
          translate: {from: mpich, to: mpich, targetRoot: "/a:b"}   | cannot-encode | translate.targetRoot
          translate: {from: mpich, to: mpich, imageRoot: /w}        | conflict | translate.imageRoot
          translate: {from: mpich, to: mpich, targetRoot: /usr}; container: localhost/a | conflict | translate.targetRoot
          translate: {from: mpich, to: mpich, targetRoot: /opt, imageRoot: /opt/w}; container: localhost/a | conflict | translate.imageRoot
          translate: {from: mpich, to: mpich, form: mpirun}; container: localhost/a | conflict | translate.form
          translate: {from: mpich, to: mpich, form: mpirun}; launcherOptions: [a b] | cannot-encode | launcherOptions[0]
          translate: {from: mpich, to: {implementation: mpich, libraries: {c: /c, fortran: /f}}, form: wrapper} | conflict | translate.form
          mpi: {implementation: mpich, version: latest}             | invalid-value | mpi.version
          mpi: mpich; launcher: mpirun; launcherOptions: [-np, 4]   | conflict | launcherOptions
          """)
  void refusesWhatCannotWork(String keys, String code, String field) {
    assertThat(errors(keys, Site.unknown())).contains(tuple(code, field));
  }

  @Test
  void aLauncherInsideAContainerCannotReachASecondNode() {
    assertThat(errors("mpi: mpich; container: {image: localhost/a, scope: step}", Site.unknown()))
        .contains(tuple("conflict", "container.scope"));
  }

  @ParameterizedTest
  @CsvSource({"engine: docker, unsupported", "network: none, conflict", "user: root, conflict"})
  void aContainerThatWouldCutARankOffIsRefused(String setting, String code) {
    assertThat(
            errors(
                "mpi: openmpi; container: {image: localhost/a, " + setting + "}", Site.unknown()))
        .containsExactly(tuple(code, "container." + setting.replaceFirst(":.*", "")));
  }

  @ParameterizedTest
  @CsvSource({
    "/image,--cleanenv",
    "/image,-C",
    "/image,-ce",
    "/image,--compat",
    "/image,--net",
    "/image,--pid",
    "localhost/a,--network=none",
    "localhost/a,'--ipc,private'",
    "localhost/a,--pid=private",
    "localhost/a,-dit"
  })
  void soIsANativeOptionThatWould(String image, String options) {
    String container = "container: {image: " + image + ", options: [" + options + "]}";

    assertThat(errors("mpi: openmpi; " + container, Site.unknown()))
        .containsExactly(tuple("conflict", "container.options"));
  }

  @Test
  void aNativeOptionThatSharesTheNodeIsNot() {
    assertThat(script("mpi: openmpi; container: {image: localhost/a, options: [--net, host]}"))
        .contains(" --net host ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"srun", "mpirun.mpich -n 2", "/opt/mpi/bin/mpiexec"})
  void aLauncherInTheCommandIsNotLaunchedAgain(String launcher) {
    String yaml = TWO_NODES + "mpi: mpich\ncommand: " + launcher + " ./hello";

    assertThat(Slurm.create().check(SpecFiles.create().parseJob("job.yaml", yaml)))
        .filteredOn(Diagnostic::isError)
        .map(Diagnostic::field)
        .containsExactly("command");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#/usr/bin/mpirun ./old", "mpirun --version"})
  void aLineThatStartsNothingIsNoSecondLauncher(String line) {
    assertThat(findings(TWO_NODES + "mpi: openmpi\nshell: \"" + line + "\\n./hello\"")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          env: {RANK: "${SLURM_PROCID}"}                        | run-time-value steps[0].env.RANK
          stdout: "out.${PMI_RANK}"                             | run-time-value steps[0].stdout
          resources: {nodes: 1}                                 | unused-tasks steps[0].resources
          """)
  void warnsWhereTasksWouldNotGetWhatWasMeant(String keys, String finding) {
    assertThat(findings("resources: {tasks: 4}\nsteps: [{command: a, mpi: openmpi, " + keys + "}]"))
        .containsExactly(finding);
  }

  @ParameterizedTest
  @ValueSource(strings = {"launcher: mpirun", "debugger: ddt"})
  void aRankThatTheCommandCannotReadDrawsAWarning(String key) {
    assertThat(findings(TWO_NODES + "mpi: openmpi\ncommand: a ${SLURM_PROCID}\n" + key))
        .contains("run-time-value command");
  }

  @Test
  void mpirunOfAnUnnamedMpiCanStartAJobWithACheckpoint() {
    JobSpec job =
        SpecFiles.create()
            .parseJob(
                "j", "{command: a, launcher: mpirun, checkpoint: {signal: USR2, before: 1m}}");

    assertThat(Renderer.create().render(job, Target.SHELL).main().text()).contains("mpirun");
  }

  @Test
  void whatWouldDieOfTheWarningSignalIsReported() {
    String job = "{command: a, resources: {time: 1h}, slurm: {signal: {name: USR1, before: 1m}}, ";

    assertThat(findings(job + "debugger: gdb}")).contains("not-enforced debugger");
    assertThat(findings(job + "translate: {from: mpich, to: openmpi, form: mpirun}}"))
        .contains("conflict translate.form");
  }

  private static List<String> findings(String yaml) {
    return Slurm.create().check(SpecFiles.create().parseJob("job.yaml", yaml)).stream()
        .map(found -> found.code() + " " + found.field())
        .toList();
  }

  @Test
  void aNativeTaskCountIsNotTakenForOneRank() {
    String yaml = "command: ./hello\nmpi: mpich\nslurm: {options: {ntasks: 4}}\n";
    JobSpec bare = SpecFiles.create().parseJob("job.yaml", yaml + "launcher: mpirun");
    JobSpec inside =
        SpecFiles.create().parseJob("job.yaml", yaml + "container: {image: /a, scope: job}");

    assertThat(Slurm.create().batch(bare).main().text()).contains("mpirun?}\" ./hello");
    assertThat(Slurm.create().check(inside))
        .filteredOn(Diagnostic::isError)
        .map(Diagnostic::field)
        .containsExactly("resources.tasks");
  }

  @Test
  void aTranslationIsLaunchedForItsTarget() {
    assertThat(script("translate: {from: mpich, to: openmpi}"))
        .contains("--mpi=pmix --kill-on-bad-exit=1 env");
    assertThat(script("translate: {from: openmpi, to: mpich}"))
        .contains("--mpi=pmi2 --kill-on-bad-exit=1 env");
    assertThat(script("translate: {from: openmpi, to: mpich}; launcher: mpirun"))
        .contains("\"${MPICH_ROOT?}/bin/mpirun\" -n 2 -ppn 1 env");
  }

  @Test
  void srunInAShellScriptGetsThePluginToo() {
    assertThat(Bash.create().script(job("mpi: openmpi; launcher: srun")).main().text())
        .contains("srun -n 2 --mpi=pmix --kill-on-bad-exit=1 ./hello");
    assertThat(Bash.create().check(job("mpi: openmpi; launcher: srun; pmi: pmi2")))
        .extracting(Diagnostic::code)
        .contains("mpi-mismatch");
  }

  @Test
  void pmiOverrulesAGuess() {
    Artifacts files = Slurm.create().batch(job("mpi: mpich; pmi: pmix"));

    assertThat(files.main().text()).contains("--mpi=pmix ");
    assertThat(files.warnings()).isEmpty();
  }

  @Test
  void theSiteDescribesTheHostsMpiOnly() {
    Site site = SpecFiles.create().readSite(Project.example("mpi/site.yaml"));

    assertThat(Slurm.at(site).batch(job("mpi: mpich")).main().text()).contains("--mpi=pmix ");
    assertThat(
            Slurm.at(site).batch(job("mpi: {implementation: openmpi, version: 5}")).main().text())
        .contains("--mpi=pmix_v4 ");
    assertThat(Slurm.at(site).batch(job("mpi: {implementation: mpich, version: 3}")).main().text())
        .contains("--mpi=pmi2 ");
    assertThat(Slurm.at(site).batch(job("translate: {from: mpich, to: openmpi}")).main().text())
        .contains(
            "env OPENMPI_ROOT=/opt/openmpi-5.0.7 ",
            "/opt/wi4mpi/bin/wi4mpi -f mpich -t openmpi --");
    assertThat(errors("mpi: mpich; pmi: pmi2", site)).contains(tuple("mpi-mismatch", "pmi"));
    assertThat(errors("mpi: mpich; pmi: pmix_v3", site)).contains(tuple("site-limit", "pmi"));
    assertThat(Slurm.at(site).check(job("mpi: mpich; container: localhost/a")))
        .extracting(Diagnostic::code)
        .contains("mpi-guess");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mpi: openmpi; launcher: none                            | unused-tasks
          mpi: {implementation: openmpi, version: 4.1}; pmi: pmi2 | mpi-guess
          mpi: intelmpi; pmi: pmi2                                | mpi-guess
          mpi: intelmpi; launcher: srun                           | mpi-guess
          mpi: craympich; pmi: pmi2                               | mpi-guess
          mpi: mpich; pmi: pmxi                                   | unknown-option
          mpi: mpich; pmi: pmi2; launcher: mpirun                 | ignored
          translate: {from: interface, to: mpc}                   | unsupported
          """)
  void warnsOfWhatMayNotWork(String keys, String code) {
    assertThat(Slurm.create().batch(job(keys)).warnings())
        .extracting(Diagnostic::severity, Diagnostic::code)
        .containsExactly(tuple(Diagnostic.Severity.WARNING, code));
  }

  @Test
  void eachLauncherGetsItsOwnFlags() {
    String keys = "; launcher: mpirun; env: {A: b}";

    assertThat(script("mpi: openmpi" + keys)).contains(" -n 2 --map-by ppr:1:node -x A ./hello");
    assertThat(script("mpi: mpich" + keys)).contains(" -n 2 -ppn 1 ./hello");
    assertThat(script("mpi: openmpi; launcherOptions: [--map-by, core]" + keys))
        .contains(" -n 2 -x A --map-by core ./hello");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mpi: {implementation: openmpi, version: '4.10', builtFor: [pmi2, pmix], pmixVersion: 3.2,"
            + " root: '${R}', mpirun: orterun}; pmi: pmi2",
        "mpi: intelmpi",
        "mpi: {implementation: craympich, builtFor: cray_shasta, mpirun: mpiexec}",
        "translate: {from: interface, to: mpc, root: /w}",
        "translate: {from: mpich, to: openmpi, targetRoot: '${HOME}/r', form: variables}",
        "translate: {from: openmpi, to: mpich, form: mpirun}",
        "translate: {from: intelmpi, to: {implementation: mpich, libraries: {c: /c, fortran: /f}}}"
      })
  void readsBackEqualAndPassesShellCheck(String keys) {
    JobSpec job = job(keys);

    assertThat(SpecFiles.create().parseJob("job.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
    assertPassesShellCheck(Slurm.create().batch(job).main().text());
    assertPassesShellCheck(Bash.create().script(job).main().text());
  }

  /** The checks run outside the container, so their functions have to be defined there. */
  @ParameterizedTest
  @ValueSource(strings = {"rank", "step", "job"})
  void aTranslationInAContainerNamesWhatIsMissing(String scope) {
    String yaml =
        """
        command: ./hello
        launcher: none
        translate: {from: mpich, to: openmpi, root: /no/wi4mpi, targetRoot: /no/mpi}
        container: {image: localhost/a, scope: %s}
        """
            .formatted(scope);

    String script =
        Bash.create().script(SpecFiles.create().parseJob("job.yaml", yaml)).main().text();

    assertThat(Processes.run(folder, "bash", "-c", script).err())
        .isEqualTo(
            "Translation to Open MPI needs /no/wi4mpi/libexec/wi4mpi/libwi4mpi_MPICH_OMPI.so, which"
                + " is missing.\n");
    assertPassesShellCheck(script);
  }

  @Test
  void theScriptOfAStackRunsTheCommandThatItIsAskedFor() throws IOException {
    Artifacts files =
        Renderer.create().render(Project.example("guides/openmpi-pmix/stack.yaml"), Target.SHELL);
    Path configure = Files.writeString(folder.resolve("configure"), "#!/bin/sh\necho \"$@\"\n");
    Files.setPosixFilePermissions(configure, PosixFilePermissions.fromString("rwx------"));

    assertThat(
            Processes.run(folder, files.writeTo(folder).toString(), "openmpi-configure")
                .succeeded())
        .startsWith("--prefix=/opt/openmpi-5.0.7 --with-slurm --with-pmix=/opt/pmix-5.0.7 ");
    assertPassesShellCheck(files.main().text());
    assertThat(files.main().text().lines())
        .contains("      --with-slurm \\", "      -ba slurm.spec")
        .allMatch(line -> line.length() <= 120 || line.contains("'configure_options "));
  }

  @Test
  void aSiteReadsBackEqual() {
    Site site = SpecFiles.create().readSite(Project.example("mpi/site.yaml"));

    assertThat(site(SpecFiles.toYaml(site).replace("kind: site\n", ""))).isEqualTo(site);
  }

  private static JobSpec job(String keys) {
    return SpecFiles.create()
        .parseJob("job.yaml", TWO_NODES + "command: [./hello]\n" + keys.replace("; ", "\n"));
  }

  private static String script(String keys) {
    return Scripts.unwrapped(Slurm.create().batch(job(keys)).main().text());
  }

  private static List<org.assertj.core.groups.Tuple> errors(String keys, Site site) {
    return catchThrowableOfType(RefusedException.class, () -> Slurm.at(site).batch(job(keys)))
        .diagnostics()
        .stream()
        .filter(Diagnostic::isError)
        .map(error -> tuple(error.code(), error.field()))
        .toList();
  }

  private Site site(String keys) {
    try {
      return SpecFiles.create()
          .readSite(Files.writeString(folder.resolve("site.yaml"), "kind: site\n" + keys));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
