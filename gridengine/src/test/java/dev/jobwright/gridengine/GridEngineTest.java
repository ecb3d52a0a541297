package dev.jobwright.gridengine;

import static dev.jobwright.gridengine.Samples.BED;
import static dev.jobwright.gridengine.Samples.findings;
import static dev.jobwright.gridengine.Samples.job;
import static dev.jobwright.gridengine.Samples.request;
import static dev.jobwright.gridengine.Samples.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Script;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.gridengine.internal.render.GridEngineDialect;
import dev.jobwright.testsupport.Processes;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridEngineTest {
  private static final String STANDARD =
      GridEngineDialect.INSTANCE.layout().template().standardFile().text();

  @Test
  void directivesComeFirstAndTheStepsLast() {
    JobSpec job =
        job()
            .name("align")
            .queue("all.q", "short.q")
            .account("our lab")
            .cpusPerTask(4)
            .memory(Memory.parse("8G"))
            .timeLimit(Duration.ofMinutes(90))
            .array(ArraySpec.parse("0-20:5%2"))
            .workdir("/data/run")
            .inheritEnv(true)
            .with(options("-m be -M me@example.org").project("ours").resource("lic", "1").build())
            .build();
    Artifact script = GridEngine.at(BED).render(job).main();
    assertThat(script.name()).isEqualTo("align.sge");
    assertThat(script.text())
        .startsWith(
            """
            #!/bin/bash -l
            #$ -N align
            #$ -q all.q,short.q
            #$ -A "our lab"
            #$ -pe smp 4
            #$ -l h_rt=1:30:00
            #$ -l mem_free=2G
            #$ -t 1-21:5
            #$ -tc 2
            #$ -S /bin/bash
            #$ -wd /data/run
            #$ -o /dev/null
            #$ -j y
            #$ -notify
            #$ -V
            #$ -P ours
            #$ -l lic=1
            #$ -m be
            #$ -M me@example.org

            """)
        .endsWith("\nset -eo pipefail; trap 'wait; exit 143' TERM\n\n./run\n");
  }

  @Test
  void scriptsPassShellCheck() {
    for (JobSpec.Builder job :
        List.of(
            job().array(ArraySpec.of(0, 3, 4, 9)).env("A", Word.env("B")).stderr("e.log"),
            job().checkpoint(Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofMinutes(1))),
            job().retries(1).env("A", Word.jobAttempt()).inheritEnv(true),
            JobSpec.builder("whole")
                .script(Script.of("/usr/bin/env python3", "x = '''\n#$\n'''")))) {
      Processes.assertPassesShellCheck(script(BED, job));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-N x",
        "-t 1-4",
        "-pe smp 2",
        "-o x",
        "-cwd",
        "-b y",
        "-sync y",
        "-w v",
        "-clear"
      })
  void optionsThatTheScriptReliesOnAreRefused(String option) {
    assertThat(findings(BED, job().with(options(option).build())))
        .containsExactly("error gridengine.options[0] conflict");
  }

  @Test
  void aNativeOptionCannotOverruleAField() {
    JobSpec.Builder job = job().memory(Memory.parse("1G"));
    assertThat(findings(BED, job.with(options("-l arch=x,mem_free=2G").build())))
        .containsExactly("error gridengine.options[0] conflict");
    assertThat(request(BED, job.with(options("-soft -l mem_free=2G -hard -w e").build())))
        .containsExactly("-l mem_free=1G", "-soft -l mem_free=2G", "-w e");
    assertThat(findings(BED, job().with(options("-par 2").build())))
        .containsExactly("warning gridengine.options[0] unknown-option");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "m be", "-m", "-pe smp", "-A a#b", "-m b\n#$ -V", "-A two words"})
  void whatQsubWouldMisreadIsNoOption(String text) {
    assertThatThrownBy(() -> options(text))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("gridengine.options");
  }

  @Test
  void whatGridEngineCannotHonourIsReported() {
    assertThat(findings(BED, job().account("a#b"))).containsExactly("error account cannot-encode");
    assertThat(findings(BED, job().queue("a,b"))).containsExactly("error queue cannot-encode");
    Checkpoint checkpoint = Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofMinutes(1));
    assertThat(findings(BED, job().nodes(2).tasksPerNode(2).checkpoint(checkpoint)))
        .containsExactly("warning checkpoint not-enforced");
    assertThat(findings(BED, job().qos("high"))).containsExactly("warning qos not-enforced");
    assertThat(findings(BED, job().secret("TOKEN", Secret.fromEnv("TOKEN"))))
        .containsExactly("error secrets.TOKEN unsupported");
    assertThat(findings(BED, JobSpec.builder("j").script(Script.of("/bin/sh", "#$ -V\ntrue\n"))))
        .containsExactly("warning script.body ignored");
  }

  @Test
  void codeThatReadsTheTaskNumberIsRefusedWhereThatCannotBeItsIndex() {
    JobSpec.Builder job = JobSpec.builder("job").step(Step.shell("mpirun solve $SGE_TASK_ID"));
    assertThat(findings(BED, job.array(ArraySpec.range(0, 9)))).isEmpty();
    assertThat(findings(BED, job.nodes(2))).contains("error array conflict");
    assertThat(findings(BED, job.array(ArraySpec.range(1, 9, 2))))
        .noneMatch(found -> found.startsWith("error"));
    job.array(ArraySpec.of(3, 4, 7)).with(new Rerun(ArraySpec.range(1, 7), true));
    assertThat(findings(BED, job)).contains("error array unsupported");
  }

  @Test
  void onlyTheSubmittersVariablesThatTheJobReadsArePassed() {
    JobSpec.Builder job =
        job().env("OWN", "1").env("ALL", Word.parse("${DATA}${OWN}${HOME}${TMPDIR}${ALL}"));
    assertThat(request(BED, job)).containsExactly("-v ALL", "-v DATA");
    assertThat(request(BED, job.inheritEnv(false))).isEmpty();
  }

  @Test
  void soAreThoseThatItsCodeNames() {
    JobSpec.Builder job =
        JobSpec.builder("job")
            .setup(Setup.shell("echo $EARLY"))
            .env("EARLY", "1")
            .env("OWN", "1")
            .with(options("-v NATIVE=1").build())
            .step(Step.shell("echo ${REF} $lower $OWN $NATIVE $NSLOTS $SECONDS $BASH_SOURCE"))
            .step(Step.of("sh", "-c", "echo $INNER"));
    assertThat(request(BED, job)).containsExactly("-v EARLY", "-v INNER", "-v REF", "-v NATIVE=1");
    assertThat(request(BED, JobSpec.builder("job").script(Script.of("/bin/sh", "echo $REF"))))
        .containsExactly("-v REF");
  }

  @Test
  void whatLooksLikeASecretIsPassedOnlyOnRequest() {
    String code = "MY_KEY=$(<\"$SECRET_FILE\"); ./get $HF_TOKEN $MY_KEY $MAX_TOKENS";
    JobSpec.Builder job = JobSpec.builder("job").step(Step.shell(code));
    assertThat(request(BED, job)).containsExactly("-v MAX_TOKENS", "-v SECRET_FILE");
    assertThat(findings(BED, job)).containsExactly("warning env ignored");
    assertThat(request(BED, job.env("HF_TOKEN", Word.env("HF_TOKEN")))).contains("-v HF_TOKEN");
    assertThat(findings(BED, job)).isEmpty();
  }

  @Test
  void aSitesDefaultOptionsYieldToTheJobs() {
    GridEngineOptions defaults =
        options("-m a -ac allow=L")
            .resource("lic", "1")
            .resource("h_rt", "60")
            .project("p")
            .build();
    Site site = BED.toBuilder().defaults(JobSpec.builder("site").with(defaults).build()).build();
    JobSpec.Builder job =
        job().timeLimit(Duration.ofHours(1)).with(options("-m e -l lic=2").build());
    assertThat(request(site, job))
        .containsExactly("-l h_rt=1:00:00", "-P p", "-m e", "-l lic=2", "-ac allow=L");
  }

  @Test
  void theStandardTemplateDrawsNoWarningAsAUsersOwn() {
    GridEngine own = with(STANDARD.replace("${epilogue}", "${epilogue}\n# ours"));
    assertThat(own.check(job().cpusPerTask(2).account("our lab").build())).isEmpty();
  }

  @Test
  void aTemplateThatOverrulesADirectiveIsWarned() {
    GridEngine own =
        with(STANDARD.replace("</@block.directives>", "#$ -l a=1,h_rt=5\n</@block.directives>"));
    assertThat(own.check(job().timeLimit(Duration.ofHours(1)).build()))
        .singleElement()
        .satisfies(found -> assertThat(found.message()).contains("-l h_rt=1:00:00"));
  }

  @Test
  void aTemplatesValuesStayTextInADirective() {
    GridEngine own =
        with(STANDARD.replace("</@block.directives>", "#$ -A ${job.name}\n</@block.directives>"));
    assertThat(own.render(job().name("a b").build()).main().text()).contains("#$ -A \"a b\"\n");
    assertThat(findings(own.check(job().name("a#b").build())))
        .singleElement()
        .asString()
        .endsWith("cannot-encode");
  }

  private static GridEngine with(String template) {
    return GridEngine.at(BED)
        .withTemplates(Templates.standard().with(Templates.Output.GRIDENGINE, template));
  }

  private static GridEngineOptions.Builder options(String option) {
    return GridEngineOptions.builder().option(option);
  }
}
