package dev.jobwright.sdk.specs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.apptainer.DefinitionFile;
import dev.jobwright.condor.Condor;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobRenderer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.SpecRenderer;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program may expect of specs as Java values. */
class SpecValuesTest {
  private static final SpecFiles FILES = SpecFiles.create();
  private static final JobSpec JOB = JobSpec.builder("j").step(Step.of("x")).build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env: {%s: 1, %s: 1}, command: x",
        "secrets: {%s: {env: X}, %s: {env: X}}, command: x",
        "steps: [{command: x, env: {%s: 1, %s: 1}}]",
        "container: {image: a, env: {%s: 1, %s: 1}}, command: x",
        "condor: {attributes: {%s: 1, %s: 1}}, command: x"
      })
  void jobsAreEqualOnlyInTheSameOrder(String keys) {
    BiFunction<String, String, JobSpec> job =
        (a, b) -> FILES.parseJob("j", "{" + keys.formatted(a, b) + "}");

    assertThat(job.apply("A", "B"))
        .isEqualTo(job.apply("A", "B"))
        .hasSameHashCodeAs(job.apply("A", "B"))
        .isNotEqualTo(job.apply("B", "A"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"args: {%s: 1, %s: 1}", "steps: [{env: {%s: 1, %s: 1}}]"})
  void imagesAreEqualOnlyInTheSameOrder(String keys) {
    BiFunction<String, String, ImageSpec> image =
        (a, b) -> FILES.parseImage("i", "{from: debian, " + keys.formatted(a, b) + "}");

    assertThat(image.apply("A", "B"))
        .isEqualTo(image.apply("A", "B"))
        .isNotEqualTo(image.apply("B", "A"));
  }

  @Test
  void soAreASitesAttributesAndABuildsSecrets() {
    assertThat(CondorSite.builder().attribute("A", "1").attribute("B", "1").build())
        .isNotEqualTo(CondorSite.builder().attribute("B", "1").attribute("A", "1").build());
    assertThat(Run.of("x").withSecret("a", "/a").withSecret("b", "/b"))
        .isNotEqualTo(Run.of("x").withSecret("b", "/b").withSecret("a", "/a"));
  }

  @Test
  void anEditKeepsTheRest() {
    JobSpec job =
        FILES.parseJob(
            "j", "{command: x, gpus: 1, resources: {time: 1h}, slurm: {constraint: amd}}");

    job = job.toBuilder().editResources(r -> r.tasks(2)).build();
    job = SlurmOptions.edit(job, options -> options.reservation("r"));
    job = CondorOptions.edit(job, options -> options.streamLogs(true));
    job = GridEngineOptions.edit(job, options -> options.resource("a", "1"));
    job = GridEngineOptions.edit(job, options -> options.project("p"));
    job = PbsOptions.edit(job, options -> options.resource("a", "b"));
    job = PbsOptions.edit(job, options -> options.rerunnable(false));

    assertThat(job)
        .isEqualTo(
            FILES.parseJob(
                "j",
                "{command: x, gpus: 1, resources: {time: 1h, tasks: 2}, slurm: {constraint: amd,"
                    + " reservation: r}, condor: {streamLogs: true}, gridengine: {project: p,"
                    + " resources: {a: 1}}, pbs: {resources: {a: b}, rerunnable: false}}"));
    assertThat(
            Step.builder("x")
                .editResources(r -> r.tasks(2))
                .editResources(r -> r.nodes(1))
                .build()
                .resources())
        .isEqualTo(Resources.builder().tasks(2).nodes(1).build());
  }

  @Test
  void renderersShareAnInterface() {
    Workflow workflow = Workflow.builder("w").job(JOB).build();
    List<JobRenderer> ofJobs = List.of(Slurm.create(), Condor.create(), Bash.create());
    List<SpecRenderer<ImageSpec>> ofImages = List.of(Dockerfile.create(), DefinitionFile.create());
    ImageSpec image = FILES.parseImage("i", "from: docker.io/library/debian:13");

    assertThat(ofJobs)
        .extracting(one -> one.render(JOB).main().name(), one -> one.render(workflow).main().name())
        .containsExactly(
            tuple("j.sbatch", "w.submit.sh"), tuple("j.sub", "w.dag"), tuple("j.sh", "w.sh"));
    assertThat(ofImages)
        .extracting(one -> one.render(image).main().name())
        .containsExactly("Dockerfile", "i.def");
  }

  @Test
  void toStringIsShortAndShowsNoVariablesValue() {
    String shared =
        """
        env: {TOKEN: hunter2}, container: {image: a, env: {B: hunter2}, options: [-eC=hunter2]},
        setup: [{shell: export D=hunter2}], slurm: {options: {export: E=hunter2}},
        condor: {commands: {environment: F=hunter2}},
        gridengine: {options: [-ac I=hunter2]}, pbs: {options: {v: J=hunter2}}
        """;
    JobSpec job =
        FILES.parseJob("j", "{" + shared + ", steps: [{shell: G=hunter2 x, env: {H: hunter2}}]}");
    Workflow workflow = Workflow.builder("w").job(job).build();
    ImageSpec image =
        FILES.parseImage("i", "{from: a, args: {A: hunter2}, steps: [{env: {B: hunter2}}]}");

    assertThat(JOB).hasToString("JobSpec{name=j, steps=[Step{command=[x]}]}");
    assertThat(job).asString().contains("env=[TOKEN]");
    assertThat(
            List.of(
                job,
                workflow,
                workflow.jobs(),
                image,
                image.steps(),
                FILES.parseSite("s", "{defaults: {" + shared + "}}"),
                FILES.parseJob("j", "script: {interpreter: /bin/sh, body: A=hunter2}")))
        .allSatisfy(
            spec -> assertThat(spec).asString().doesNotContain("hunter2").hasSizeLessThan(600));
  }

  @Test
  void exceptionsSurviveSerialization() throws Exception {
    RefusedException refused =
        catchThrowableOfType(
            RefusedException.class, () -> FILES.parseJob("j", "comand: x\nqos: ~/a"));
    RefusedException inJava =
        catchThrowableOfType(RefusedException.class, () -> JobSpec.builder(""));
    Map<String, JobId> queued = Map.of("a", JobId.parse("slurm:7"));

    assertThat(copy(refused).diagnostics()).hasSize(2).isEqualTo(refused.diagnostics());
    assertThat(copy(inJava).errors()).hasSize(1).isEqualTo(inJava.errors());
    assertThat(copy(new SubmissionException("lost", queued, true)).queued()).isEqualTo(queued);
  }

  @Test
  void aFlagIsWrittenAsTrue() {
    JobSpec job =
        SlurmOptions.edit(
            JOB,
            o ->
                o.option(NativeOption.flag("hold"))
                    .option(NativeOption.flag("of-a-plugin"))
                    .option("comment", "true"));

    assertThat(SpecFiles.toYaml(job)).contains("hold: true");
    assertThat(FILES.parseJob("j", SpecFiles.toYaml(job))).isEqualTo(job);
  }

  @Test
  void aHeadingNamesAColumnInJavaAndInAList() {
    JobSpec job =
        JobSpec.builder("j")
            .rows(List.of(Map.of("learning-rate", "0.1")))
            .step(Step.builder("x").arg(Word.row("learning-rate")).build())
            .build();

    assertThat(job.rows()).containsExactly(Map.of("learning_rate", "0.1"));
    assertThat(job)
        .isEqualTo(
            FILES.parseJob("j", "rows: [{learning-rate: 0.1}]\ncommand: x ${row.learning-rate}"));
    assertThatThrownBy(() -> JOB.toBuilder().rows(List.of(Map.of("a-b", "1", "a b", "2"))))
        .hasMessageContaining("both read as ${row.a_b}");
  }

  @Test
  void aFieldIsSpeltAsInItsFile() {
    String step = "command: x\nlauncherOptions: [--cpu-bnd=cores]\nlauncher: srun";
    String listed = "steps:\n- " + step.replace("\n", "\n  ");
    String workflow = "kind: workflow\njobs:\n- name: a\n  " + step.replace("\n", "\n  ");

    assertThat(Slurm.create().check(FILES.parseJob("j", step)))
        .singleElement()
        .asString()
        .startsWith("j:2: warning: launcherOptions[0]: ");
    assertThat(Slurm.create().check(FILES.parseJob("j", listed)))
        .singleElement()
        .asString()
        .startsWith("j:3: warning: steps[0].launcherOptions[0]: ");
    assertThat(Slurm.create().check(FILES.parseWorkflow("w", workflow)))
        .singleElement()
        .asString()
        .startsWith("w:5: warning: jobs[0].launcherOptions[0]: ");
    assertThatThrownBy(() -> FILES.parseJob("j", "command: x\nlauncher: y"))
        .hasMessageStartingWith("j:2: error: launcher: ");
  }

  @Test
  void aFilesDiagnosticsNameNoJavaClassAndEachRemedyIsAnAction() {
    for (long seed = 0; seed < 150; seed++) {
      JobSpec job = FILES.parseJob("j", SpecFiles.toYaml(AnyJob.of(seed)));
      for (Target target : List.of(Target.SLURM, Target.SRUN, Target.CONDOR, Target.SHELL)) {
        for (Diagnostic found : Renderer.create().check(job, target)) {
          assertThat(found.remedy()).doesNotStartWith("nothing");
          assertThat(found.toString())
              .doesNotContainPattern("(Slurm|Condor)(Options|Step)|AutoValue|Word\\.");
        }
      }
    }
  }

  private static <T extends Exception> T copy(T exception) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(exception);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      @SuppressWarnings("unchecked") // It is what was written.
      T read = (T) in.readObject();
      return read;
    }
  }
}
