package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CondorFileTest {
  private static final String EVERY_KEY =
      """
      command: [./run]
      stdout: a.out
      stderr: a.err
      condor:
        defaults: false
        requirements: A || B
        rank: Mips
        attributes: {Text: short, Quoted: "7", Mode: 0755, Word: no, Count: 7, Real: 1.10, Flag: true, Sum: {expression: 1 + 2}}
        eventLog: ${array.id}.log
        transfer: if_needed
        transferExecutable: false
        streamLogs: true
        containerStyle: wrapper
        holdWhen: H
        holdOnExitWhen: E
        holdReason: it said "no"
        releaseWhen: R
        removeWhen: X
        mailOn: error
        mailTo: me@example.org
        commands:
          - {arguments: $ENV(HOME) $$(Cpus), queue: }
          - {arguments: "", queue: "a from (\\n x\\n)"}
      """;

  @Test
  void everyKeyReachesTheSubmitFileAndReadsBack() {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", EVERY_KEY);
    Artifacts files = Renderer.create().render(job, Target.CONDOR);

    assertThat(SpecFiles.create().parseJob("job.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text())
        .isEqualTo(
            """
            executable = ./run
            transfer_executable = false

            output = a.out
            error = a.err
            log = $(Cluster).log
            stream_output = true
            stream_error = true

            requirements = A || B
            rank = Mips

            should_transfer_files = IF_NEEDED

            periodic_hold = H
            periodic_hold_reason = "it said \\"no\\""
            on_exit_hold = E
            on_exit_hold_reason = "it said \\"no\\""
            periodic_release = R
            periodic_remove = X
            notification = error
            notify_user = me@example.org
            +Text = "short"
            +Quoted = "7"
            +Mode = "0755"
            +Word = "no"
            +Count = 7
            +Real = 1.10
            +Flag = true
            +Sum = 1 + 2

            arguments = $ENV(HOME) $$(Cpus)

            queue
            arguments =
            queue a from (
             x
            )
            """);
  }

  @Test
  void aBrokenExpressionIsReportedAtItsLine() {
    assertThatThrownBy(
            () -> SpecFiles.create().parseJob("job.yaml", "command: [a]\ncondor:\n  rank: a = 1\n"))
        .hasMessageContainingAll("job.yaml:3", "condor.rank", "compare with ==");
  }

  @Test
  void aSiteHasItsOwnAttributesAndGpus(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("lab.yaml"),
            """
            kind: site
            condor: {attributes: {UseOS: el9}, requirements: A, queueAttribute: Q, timeAttribute: T, transfer: always, containerStyle: wrapper, schedd: a@b, spool: true}
            gpuCatalog:
              - {name: W7900, vendor: amd, advertisedAs: gfx1100}
            """);
    Site site = SpecFiles.create().readSite(file);
    JobSpec job =
        SpecFiles.create().parseJob("job.yaml", "command: [a]\ngpus: {count: 1, model: w7900}\n");

    assertThat(Renderer.at(site).render(job, Target.CONDOR).main().text())
        .contains(
            "+UseOS = \"el9\"", "regexp(\"W7900|gfx1100\", DeviceName, \"i\")", "requirements = A");
    assertThat(SpecFiles.create().readSite(Files.writeString(file, SpecFiles.toYaml(site))))
        .isEqualTo(site);
  }

  @ParameterizedTest
  @ValueSource(strings = {"guides/htcondor-gpus/tensorflow.yaml", "condor/resumable.yaml"})
  void theExamplesDrawNoWarning(String name) {
    Site site = Sites.in(Project.example("none")).find("stoomboot");
    Artifacts files = Renderer.at(site).render(Project.example(name), Target.CONDOR);

    assertThat(files.warnings()).allMatch(found -> found.code().equals("site-notice"));
  }

  @Test
  void aSchedulersVariableInCodeForAShellDoesNotCarryOver() {
    SpecFiles files = SpecFiles.create();
    JobSpec condors = files.parseJob("a.yaml", "command: [/bin/sh, -c, 'ls $_CONDOR_SCRATCH_DIR']");
    JobSpec slurms = files.parseJob("b.yaml", "command: [env, bash, -e, -lc, 'ls $SLURM_PROCID']");
    JobSpec text = files.parseJob("c.yaml", "command: [grep, -c, '$SLURM_PROCID', job.sh]");

    assertThat(Slurm.create().check(condors))
        .singleElement()
        .asString()
        .contains("not-carried-over", "$_CONDOR_SCRATCH_DIR");
    assertThat(Condor.create().check(slurms))
        .singleElement()
        .asString()
        .contains("not-carried-over", "$SLURM_PROCID");
    assertThat(Condor.create().check(condors)).isEmpty();
    assertThat(Condor.create().check(text))
        .extracting(Diagnostic::code)
        .containsExactly("stays-text");
  }

  @Test
  void anImageThatOnlyHtcondorCanFetchIsAnInputOfTheWrapper() {
    JobSpec job =
        SpecFiles.create()
            .parseJob(
                "a.yaml",
                "{command: ./hello, mpi: openmpi, resources: {tasks: 2}, container:"
                    + " 'osdf:///lab/openmpi.sif'}");

    Artifacts files = Condor.create().batch(job);

    assertThat(files.main().text().lines())
        .contains(
            "should_transfer_files = YES", "transfer_input_files = osdf:///lab/openmpi.sif, hello");
    assertThat(files.files().get(1).text()).contains("./openmpi.sif").doesNotContain("osdf");
    assertThat(Slurm.create().check(job))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .asString()
        .contains("container.image", "URL");
  }

  @Test
  void aChosenContainerStyleOutranksTheSitesSetUp() {
    SpecFiles files = SpecFiles.create();
    Condor pool = Condor.at(files.parseSite("site.yaml", "{kind: site, setup: [module: tools]}"));
    String job = "command: a\ncontainer: /images/a.sif\n";

    Artifacts wrapped = pool.batch(files.parseJob("job.yaml", job));
    Artifacts held =
        pool.batch(
            files.parseJob("job.yaml", job + "condor: {containerStyle: container-universe}"));

    assertThat(wrapped.main().text()).doesNotContain("container_image");
    assertThat(wrapped.warnings()).map(Diagnostic::field).containsExactly("container");
    assertThat(held.main().text()).contains("container_image");
    assertThat(held.files()).hasSize(1);
    assertThat(held.warnings()).map(Diagnostic::field).containsExactly("site.setup");
  }

  @Test
  void anImageThatArrivesFromElsewhereIsNotSentAgain() {
    String yaml =
        """
        files: {in: /store/a.sif}
        container: ./a.sif
        condor: {transfer: always, containerStyle: wrapper}
        command: a
        """;

    Artifacts files = Condor.create().batch(SpecFiles.create().parseJob("job.yaml", yaml));

    assertThat(files.main().text()).containsPattern("transfer_input_files *= /store/a.sif\n");
    Processes.assertPassesShellCheck(files.files().get(1).text());
  }

  @Test
  void aTabInAMovedOutputIsRefused() {
    JobSpec job =
        SpecFiles.create()
            .parseJob("job.yaml", "{command: a, files: {out: [{path: \"a\\tb\", to: c}]}}");

    assertThat(Condor.create().check(job))
        .anyMatch(found -> found.isError() && found.message().contains("a tab"));
  }
}
