package dev.jobwright.sdk.specs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobField;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SiteDefaultsTest {
  private static final SpecFiles FILES = SpecFiles.create();

  private static Site site(String defaults) {
    return FILES.parseSite("lab.yaml", "kind: site\ndefaults: {" + defaults + "}");
  }

  private static JobSpec job(String keys) {
    return FILES.parseJob("j.yaml", "{command: x, " + keys + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          account: a, qos: q | account: b | account: b, qos: q
          resources: {memory: 2G, time: 1h} | resources: {time: 5m} | resources: {memory: 2G, time: 5m}
          resources: {memory: 2G} | resources: {memoryPerCpu: 1G} | resources: {memoryPerCpu: 1G}
          resources: {memory: 2G, time: 1h} | resources: {memory: null} | resources: {time: 1h}
          resources: {nodes: 2-4} | resources: {nodes: 1} | resources: {nodes: 1}
          resources: {exclusive: true}, retries: 2 | resources: {exclusive: false}, retries: 0 | name: j
          gpus: {count: 4, per: job, model: a100} | gpus: 2 | gpus: {count: 2, model: a100}
          partition: a | partition: [] | name: j
          container: {image: a, env: {A: 1}} | container: {image: b, env: {B: 2}} | container: {image: b, env: {A: 1, B: 2}}
          container: {image: a, scope: job} | container: {image: b, scope: rank} | container: b
          container: {image: a, workdir: /w} | container: {image: b, workdir: null} | container: b
          container: a, scratch: true | container: null, scratch: false | name: j
          scratch: {under: /l} | scratch: true | scratch: {under: /l}
          files: {in: [a, b], out: c} | files: {in: [d]} | files: {in: [d], out: c}
          env: {A: 1, B: '${A}', C: 3} | env: {D: '${C}', A: '${D}'} | env: {C: 3, D: '${C}', A: '${D}', B: '${A}'}
          env: {A: 1}, secrets: {B: {env: X}} | env: {B: 2}, secrets: {A: {env: Y}} | env: {B: 2}, secrets: {A: {env: Y}}
          slurm: {constraint: c, options: {nice: 1, comment: a}} | slurm: {options: {comment: b}} | slurm: {constraint: c, options: {comment: b, nice: 1}}
          slurm: {loginEnv: true} | slurm: {loginEnv: false} | slurm: {}
          slurm: {constraint: c} | slurm: null | name: j
          account: a, resources: {memory: 1G} | slurm: {options: {A: b, mem-per-cpu: 1G}} | slurm: {options: {A: b, mem-per-cpu: 1G}}
          resources: {memory: 1G} | condor: {commands: {Request_Memory: 5}} | condor: {commands: {Request_Memory: 5}}
          condor: {attributes: {A: 1, B: 1}} | condor: {attributes: {b: 2}} | condor: {attributes: {b: 2, A: 1}}
          """)
  void aJobIsWhatItWouldBeWrittenOut(String defaults, String own, String whole) {
    Site site = site(defaults);
    JobSpec applied = site.applyDefaults(job(own));

    assertThat(applied).isEqualTo(job(whole));
    assertThat(site.applyDefaults(applied)).isEqualTo(applied);
    JobSpec stored = FILES.parseJob("j.yaml", SpecFiles.toYaml(job(own)));
    assertThat(site.applyDefaults(stored)).isEqualTo(applied);
    assertThat(FILES.parseSite("lab.yaml", SpecFiles.toYaml(site))).isEqualTo(site);
  }

  /** A field that is added to the model fails here until defaults carry it. */
  @Test
  void everyFieldOfAJobCanBeADefault() {
    for (long seed = 0; seed < 300; seed++) {
      JobSpec any =
          AnyJob.of(seed).toBuilder()
              .clear(JobField.STEPS, JobField.SCRIPT, JobField.ARRAY, JobField.ROWS)
              .build();
      JobSpec.Builder bare = JobSpec.builder(any.name());
      any.container().ifPresent(its -> bare.container(ContainerSpec.builder(its.image()).build()));
      any.resources().gpus().ifPresent(its -> bare.gpus(GpuRequest.of(its.count(), its.scope())));
      any.extension(SlurmOptions.class).ifPresent(its -> bare.with(SlurmOptions.none()));
      any.extension(CondorOptions.class)
          .ifPresent(its -> bare.with(CondorOptions.builder().build()));
      any.extension(GridEngineOptions.class)
          .ifPresent(its -> bare.with(GridEngineOptions.builder().build()));

      JobSpec applied = Site.builder("s").defaults(any).build().applyDefaults(bare.build());

      assertThat(applied).as(SpecFiles.toYaml(any)).isEqualTo(any);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLURM", "SALLOC", "SRUN", "CONDOR", "SHELL"})
  void everyTargetRendersAJobFromJavaWithThem(Target target) {
    JobSpec defaults = JobSpec.builder("d").env("TEAM", "blue").account("acc").build();
    JobSpec job = JobSpec.builder("j").step(Step.of("x")).build();
    JobSpec whole = job.toBuilder().env("TEAM", "blue").account("acc").build();
    Renderer lab = Renderer.at(Site.builder("lab").defaults(defaults).build());

    assertThat(lab.render(job, target).files())
        .isEqualTo(Renderer.create().render(whole, target).files())
        .isNotEqualTo(Renderer.create().render(job, target).files());
  }

  @ParameterizedTest
  @EnumSource(names = {"SLURM", "CONDOR", "SHELL"})
  void aWorkflowsOwnDefaultsComeFirst(Target target) {
    String file = "{kind: workflow, defaults: {%s}, jobs: [{name: a, command: x}]}";
    Workflow workflow = FILES.parseWorkflow("w.yaml", file.formatted("env: {B: w}, retries: 0"));
    Workflow whole = FILES.parseWorkflow("w.yaml", file.formatted("env: {A: s, B: w}"));

    assertThat(Renderer.at(site("env: {A: s, B: s}, retries: 3")).render(workflow, target).files())
        .isEqualTo(Renderer.create().render(whole, target).files());
  }

  @Test
  void javaCanTurnOffWhatHasNoAbsence() {
    Site site = site("retries: 2, resources: {exclusive: true}");
    JobSpec off = JobSpec.builder("j").retries(0).editResources(r -> r.exclusive(false)).build();

    assertThat(site.applyDefaults(off)).isEqualTo(JobSpec.builder("j").build());
    assertThat(site.applyDefaults(JobSpec.builder("j").build()).retries()).isEqualTo(2);
  }

  @Test
  void aDiagnosticAboutADefaultPointsToTheSite() {
    Site site =
        FILES.parseSite(
            "lab.yaml", "kind: site\nslurm: {accounts: [a], qos: [q]}\ndefaults:\n  account: b");
    JobSpec job = FILES.parseJob("j.yaml", "command: x\nqos: r");

    for (JobSpec given : List.of(job, site.applyDefaults(job))) {
      assertThat(Slurm.at(site).check(given))
          .extracting(Diagnostic::field, d -> d.file().orElseThrow(), d -> d.line().orElseThrow())
          .containsExactlyInAnyOrder(tuple("account", "lab.yaml", 4), tuple("qos", "j.yaml", 2));
    }
    Workflow workflow =
        FILES.parseWorkflow("w.yaml", "{kind: workflow, jobs: [{name: a, command: x}]}");
    assertThat(Slurm.at(site).check(workflow))
        .singleElement()
        .asString()
        .startsWith("lab.yaml:4: error: jobs[0].account: ")
        .containsOnlyOnce("from the defaults of the site lab");
  }

  @Test
  void aWholeScriptGetsTheRequestAndANoteOfTheRest() {
    JobSpec script = FILES.parseJob("j.yaml", "script: {interpreter: /bin/sh, body: date}");

    Artifacts files = Slurm.at(site("account: a, env: {A: 1}, setup: [{module: m}]")).batch(script);

    assertThat(files.main().text()).contains("--account=a");
    assertThat(files.warnings()).singleElement().asString().contains("default env, setup");
  }

  @Test
  void whatBelongsToOneJobIsRefused() {
    RefusedException refused =
        catchThrowableOfType(
            RefusedException.class, () -> site("name: n, array: 0-1, threads: 2, acount: a"));

    assertThat(refused.errors())
        .extracting(Diagnostic::field)
        .containsExactlyInAnyOrder(
            "defaults.name", "defaults.array", "defaults.threads", "defaults.acount");
    assertThatThrownBy(() -> Site.builder("s").defaults(job("name: j")))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("defaults.steps");
  }
}
