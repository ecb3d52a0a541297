package dev.jobwright.core;

import static dev.jobwright.core.Scripts.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's own shell.ftl, run by real bash. */
class TemplatesTest {
  private static final String STANDARD = Services.standardTemplates().get(0).text();
  private static final String MINIMAL =
      """
      #!${interpreter}
      BEFORE
      ${prologue}
      ${setup}
      <#list steps as step>
      ${step.code}
      </#list>
      ${epilogue}
      AFTER
      """;

  @TempDir Path directory;

  /** Each line prints the value between brackets, from another place in the shell's grammar. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf '[%s]' ${v}",
        "printf %s \"[${v}]\"",
        "printf %s '[${v}]'",
        "printf %s $'[${v}]'",
        "printf %s \"$(printf '[%s]' ${v})\"",
        "printf %s \"$(echo \"it's\" >/dev/null)[${v}]\"",
        "# it's ${v}\nprintf '[%s]' ${v}",
        ": $((1 << 2)) <<<x\nprintf '[%s]' ${v}",
        ": <<END\nit's\nEND\nprintf '[%s]' ${v}",
        "case x in x) printf %s \"[${v}]\" ;; esac",
        "(trap 'printf %s \"[${v}]\"' EXIT)",
        "(trap \"printf %s \\\"[${v}]\\\"\" EXIT)",
        "eval 'printf [%s] ${v}'",
        "bash -e -c 'printf \"[%s]\" ${v}'",
        "<#assign line>printf '[%s]' ${v}</#assign>${line}",
        "printf %s ${'[' + v + ']'}"
      })
  void aValueStaysTextWhereverItIsPrinted(String line) throws IOException {
    int count = AwkwardText.SAMPLES.size();
    Templates templates =
        before("<#list 0..<" + count + " as i><#assign v = params[i?c]>\n" + line + "\n</#list>")
            .withParameterLookup(
                index -> Optional.of(AwkwardText.SAMPLES.get(Integer.parseInt(index))));

    assertThat(run(templates, job(Step.of("true"))).succeeded())
        .isEqualTo("[" + String.join("][", AwkwardText.SAMPLES) + "]");
    assertThat(directory.resolve("pwned")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"END", "'END'", "-\\END"})
  void aValueStaysTextInAHereDocument(String delimiter) throws IOException {
    String text = "it's \"$(touch pwned)\" `touch pwned` \\";
    Templates templates =
        before("cat <<" + delimiter + "\n[${params.v}]\nEND").withParameter("v", text);

    assertThat(run(templates, job(Step.of("true"))).succeeded()).isEqualTo("[" + text + "]\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat <<END\n${params.v}\nEND",
        "echo `echo ${params.v}`",
        "echo $((${params.v}))",
        "echo \"$${params.v}\"",
        "eval echo ${params.v}",
        "trap 'echo '\"${params.v}\" EXIT"
      })
  void aValueWithNoSafeFormIsRefused(String line) {
    assertThat(findings(before(line).withParameter("v", "(a)\nEND"), job(Step.of("true"))))
        .containsExactly("ERROR templates.shell cannot-encode");
  }

  @Test
  void aTemplateReadsTheJobsFieldsAndItsSteps() throws IOException {
    Templates templates =
        before(
            """
            echo ${job.name} ${job.account} ${job.qos!"none"} ${job.queue} ${job.retries}
            echo <#list job.resources as key, value>${key}=${value} </#list>
            echo <#list job.gpus as key, value>${key}=${value} </#list>
            echo <#list steps as step>${step.number}:${step.program}:${step.parallel?c} </#list>\
            """);
    JobSpec.Builder job =
        job(Step.builder("true").parallel(true).build(), Step.shell(":"))
            .account("my team")
            .queue("a", "b")
            .nodes(1)
            .cpusPerTask(4)
            .memory(Memory.ofGibibytes(2))
            .timeLimit(Duration.ofMinutes(90))
            .gpus(GpuRequest.perNode(2).withModel("v100"));

    assertThat(run(templates, job).succeeded().lines())
        .containsExactly(
            "test my team none a,b 0",
            "nodes=1 cpusPerTask=4 memory=2G time=1h30m",
            "count=2 per=node model=v100",
            "1:true:true 2:shell:false");
  }

  @Test
  void anEditedCopyOfTheStandardTemplateChangesOnlyWhatWasEdited() {
    JobSpec job = job(Step.of("a"), Step.shell("b && c")).env("A", "b").retries(1).build();
    Templates edited = shell(STANDARD + "# ${job.name}\n");

    assertThat(Bash.create().withTemplates(edited).script(job).main().text())
        .isEqualTo(Bash.create().script(job).main().text() + "# test\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trap 'echo mine' EXIT; false", "set +e; false", "false"})
  void aLastStepCannotHideItsFailureFromAFooter(String code) throws IOException {
    Templates templates =
        shell(
            MINIMAL.replace("BEFORE", "trap 'echo footer $?' EXIT").replace("AFTER", "echo after"));

    Outcome outcome = run(templates, job(Step.shell(code)));

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).endsWith("footer 1\n").doesNotContain("after");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "${prologue}|''|leaves out ${prologue}",
        "${setup}|''|leaves out ${setup}",
        "${epilogue}|''|leaves out ${epilogue}",
        "steps as|steps[1..] as|leaves out step 1 (\"first\")",
        "steps as|steps[0..1] as|step 3 (\"same\")",
        "steps as|steps?reverse as|misplaces step 2",
        "${step.code}|'# ${step.code}'|misplaces step 1",
        "${step.code}|${step.code} && true|misplaces step 1"
      })
  void aTemplateThatLosesCodeIsRefused(String part, String replacement, String message) {
    JobSpec job =
        job(Step.of("first"), Step.of("same"), Step.of("same")).env("A", "b").retries(1).build();

    assertThat(Bash.create().withTemplates(shell(MINIMAL)).check(job)).isEmpty();
    assertThat(Bash.create().withTemplates(shell(MINIMAL.replace(part, replacement))).check(job))
        .allMatch(found -> found.isError() && found.code().equals("template"))
        .anyMatch(found -> found.message().contains(message));
  }

  @Test
  void blocksApplyWhereATemplateMarksThemAndElseDrawAWarning() throws IOException {
    String block = "echo block\n${content}";
    JobSpec.Builder job = job(Step.of("echo", "step"));

    assertThat(
            run(shell(STANDARD + "echo end\n").with(Templates.Block.STEPS, block), job).succeeded())
        .isEqualTo("block\nstep\nend\n");
    assertThat(findings(shell(MINIMAL).with(Templates.Block.STEPS, block), job))
        .containsExactly("WARNING templates.shell template");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${.now}",
        "${ . now?long}",
        "${\"${.now}\"}",
        "<#include 'x'>",
        "<#import 'x' as x>",
        "${.get_optional_template('x').exists?c}"
      })
  void neitherATemplateNorABlockReadsTheClockOrAFile(String text) {
    assertThatThrownBy(() -> shell("\n" + text))
        .hasMessageContaining("line 2: a template cannot read");
    assertThatThrownBy(() -> Templates.standard().with(Templates.Block.STEPS, text))
        .hasMessageContaining("cannot read");
  }

  @Test
  void textThatOnlyLooksForbiddenIsKept() throws IOException {
    Templates templates =
        before("echo time.now ${params.now} <#noparse>'<#include>'</#noparse>")
            .withParameter("now", "x");

    assertThat(run(templates, job(Step.of("true"))).succeeded())
        .isEqualTo("time.now x <#include>\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${job.name.getClass()}",
        "${job.name?api}",
        "${'freemarker.template.utility.Execute'?new()('true')}",
        "${.locale_object}",
        "${'1'?eval}",
        "${HOME}",
        "${params.missing}",
        "<#macro m><@m/></#macro><@m/>",
        "<#list 1.. as i>${''?right_pad(1000000, 'x')?no_esc}</#list>",
        "<#if>"
      })
  void whatATemplateCannotDoIsAnErrorOfThatTemplate(String text) {
    assertThatThrownBy(
            () -> Bash.create().withTemplates(before(text)).script(job(Step.of("true")).build()))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal ->
                assertThat(describe(refusal.diagnostics()))
                    .containsExactly("ERROR templates.shell template"));
  }

  private static Templates shell(String text) {
    return Templates.standard().with(Templates.Output.SHELL, text);
  }

  private static Templates before(String lines) {
    return shell(MINIMAL.replace("AFTER", "").replace("BEFORE", lines));
  }

  private static List<String> findings(Templates templates, JobSpec.Builder job) {
    return describe(Bash.create().withTemplates(templates).check(job.build()));
  }

  private static List<String> describe(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(found -> found.severity() + " " + found.field() + " " + found.code())
        .toList();
  }

  private Outcome run(Templates templates, JobSpec.Builder job) throws IOException {
    Path script = Bash.create().withTemplates(templates).script(job.build()).writeTo(directory);
    return Processes.run(directory, "bash", script.toString());
  }
}
