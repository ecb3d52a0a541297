package dev.jobwright.core;

import static dev.jobwright.core.Scripts.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.local.LocalProvider;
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
  private static final String STANDARD =
      new LocalProvider().replaceableTemplates().get(0).standardFile().text();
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
  private static final String BARE = MINIMAL.replace("BEFORE\n", "").replace("AFTER\n", "");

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
        "<#assign text>[${v}]</#assign>printf %s \"${text}\"",
        "<#assign text>[${v}]</#assign><#assign both>'${text}'</#assign>printf %s ${both}",
        "<#assign line>printf %s \"[${v}]\"</#assign>${line}",
        "<#compress>printf   %s \"[${v}]\"</#compress>;",
        "<#attempt>printf %s \"[${v}]\"<#recover></#attempt>",
        "printf %s \"${'['?no_esc + v + ']'}\"",
        "bash --login --noprofile -c \"printf [%s] ${v}\"",
        "bash -eo pipefail -c \"printf [%s] ${v}\"",
        "bash -c -- 'printf [%s] ${v}'",
        "(trap \\\n  'printf [%s] ${v}' EXIT)",
        "f() { trap 'printf [%s] ${v}' RETURN; }; (f)",
        "SHELL=bash; $SHELL -c \"printf [%s] ${v}\"",
        "\"bash\" -c \"printf [%s] ${v}\"",
        "SHELL=/bin/bash flock lock -c \"printf [%s] ${v}\"",
        "bash -c 'printf [%s] \"$1\"' bash \"${v}\"",
        "grep() { printf [%s] \"$2\"; }; grep -c \"${v}\"",
        "srun() { printf [%s] \"$3\"; }; srun -c 2 \"${v}\"",
        "A=[; printf %s $A${v}]",
        "A=[; printf %s \"$A${v}]\"",
        "A=[ bash -c 'printf %s \"$A${v}]\"'",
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
        "bash <<END\necho ${params.w}\nEND",
        "ssh h <<'END'\necho ${params.w}\nEND",
        "cat <<END | sh\necho ${params.w}\nEND",
        "bash <<<\"echo ${params.v}\"",
        "timeout 5 ssh h \"echo ${params.v}\"",
        "ssh -i \"${params.v}\" h",
        "${interpreter} -c \"echo ${params.v}\"",
        "bash -c $'echo ${params.v}'",
        "let x=${params.v}",
        "sbatch --wrap=\"echo ${params.v}\"",
        "declare -i x=\"${params.v}\"",
        "[[ 1 -eq ${params.v} ]]",
        "trap 'echo '\"${params.v}\" EXIT"
      })
  void aValueWithNoSafeFormIsRefused(String line) {
    assertThat(
            findings(
                before(line).withParameter("v", "(a)\nEND").withParameter("w", "a; b"),
                job(Step.of("true"))))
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
            echo <#list steps as step>${step.number}:${step.program}:${step.parallel} </#list>\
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

    assertThat(Bash.create().withTemplates(shell(BARE)).check(job)).isEmpty();
    assertThat(Bash.create().withTemplates(shell(BARE.replace(part, replacement))).check(job))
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
    assertThat(findings(shell(BARE).with(Templates.Block.STEPS, block), job))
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
        "${job.acount!'none'}",
        "${(job.resources.node)!1}",
        "<#if job.gpus.cont??></#if>",
        "${steps[0].name!''}",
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

  @Test
  void aValueDoesNotLengthenAVariablesNameInAHereDocument() throws IOException {
    assertThat(run(before("A=a\ncat <<END\n$A${job.name}\nEND"), job(Step.of("true"))).succeeded())
        .isEqualTo("atest\n");
  }

  @Test
  void aLongCompressedPartKeepsItsValuesAndItsSteps() throws IOException {
    String template = "<#compress>" + BARE + "</#compress>";
    Templates templates =
        shell(
                template.replace(
                    "${setup}", "<#list 1..2000 as i>\nprintf %s \"${params.v}\"\n</#list>"))
            .withParameter("v", "a  'b");

    assertThat(run(templates, job(Step.of("echo", "c  d"))).succeeded())
        .isEqualTo("a  'b".repeat(2000) + "c  d\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\nSTEP\n} || { echo FAILED; exit 1; }",
        "{\nSTEP\n} 2>&1 | tee log || exit",
        "(\nSTEP\n) >\"$(echo log)\" && echo done",
        "{\n{\nSTEP\n}\n} &",
        "! {\nSTEP\n}",
        "if\nSTEP\nthen :; fi",
        "if false; then\nSTEP\nfi",
        "case a in\nb)\nSTEP\n;; esac",
        "for i in 1 2; do\nSTEP\ndone",
        "true ||\nSTEP",
        "false && # why\n\nSTEP",
        "echo |\nSTEP",
        "f() {\nSTEP\n}",
        "f()\n(\nSTEP\n)",
        "function f\n{\nSTEP\n}",
        "out=$(\nSTEP\n)",
        "exit 0\nSTEP",
        "{\nSTEP"
      })
  void aStepThatMayNotRunOrFailIsRefused(String lines) {
    assertThat(Bash.create().withTemplates(aroundSteps(lines)).check(job(Step.of("false")).build()))
        .singleElement()
        .matches(found -> found.isError() && found.code().equals("template"))
        .matches(found -> found.toString().contains("EXIT trap"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo starting \\\nSTEP",
        "cat <<END\nSTEP\nEND",
        "echo '\nSTEP\n'",
        "echo \"\nSTEP\n\"",
        "STEP\nSTEP",
        "false"
      })
  void aStepThatIsNotOneCommandIsRefused(String lines) {
    assertThat(findings(aroundSteps(lines), job(Step.of("false"))))
        .containsExactly("ERROR templates.shell template");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\nSTEP\n} 2>&1 | tee log",
        "{\nSTEP\n} >log 2>&1\ntrue || true",
        "time (\nSTEP\n)",
        "if true; then echo if; fi # if\nfor i in do; do :; done\nSTEP",
        "case a in a | b) : ;; (c) exit ;; esac\nf() { :; }\nlist=()\nSTEP",
        "true || exit\n((1 << 2)) && echo \"(\" \\{ $(echo a)\ncat <<END\nif '\nEND\nSTEP",
        "echo a \\\n\n${setup}\nSTEP"
      })
  void aStepAmongClosedConstructsKeepsItsFailure(String lines) throws IOException {
    JobSpec.Builder job = job(Step.of("sh", "-c", "exit 3"), Step.of("true"));

    assertThat(findings(aroundSteps(lines), job)).isEmpty();
    assertThat(run(aroundSteps(lines), job).status()).isEqualTo(3);
  }

  @Test
  void codeThatSharesStateStaysInTheScriptsOwnShell() {
    Step parallel = Step.builder("true").parallel(true).build();
    JobSpec.Builder retried = job(Step.of("true")).env("A", "b").retries(1);

    assertThat(findings(aroundSteps("{\nSTEP\n} | cat"), job(parallel, parallel)))
        .containsOnly("ERROR templates.shell template");
    assertThat(findings(shell(BARE.replace("${setup}", "(\n${setup}\n)")), retried))
        .containsExactly("ERROR templates.shell template");
    assertThat(findings(shell(BARE.replace("${prologue}", "{\n${prologue}\n}")), retried))
        .containsExactly("ERROR templates.shell template");
  }

  @Test
  void blanksAtTheEndOfLinesDoNoHarm() throws IOException {
    Templates padded = shell(BARE.replace("\n", " \t\n"));

    assertThat(run(padded, job(Step.shell("cat <<END\ntext\nEND"))).succeeded())
        .isEqualTo("text\n");
  }

  @Test
  void aCommandAfterTheEpilogueDrawsAWarning() {
    for (int retries : List.of(0, 1)) {
      JobSpec.Builder job = job(Step.of("true")).retries(retries);

      assertThat(findings(shell(BARE + "echo end\n"), job))
          .containsExactly("WARNING templates.shell template");
      assertThat(
              findings(
                  shell(BARE.replace("${prologue}", "{\n${prologue}") + "} >log\n# end\n"), job))
          .isEmpty();
    }
  }

  @Test
  void anErrorSaysWhatToDoInFewWords() {
    assertThat(
            Bash.create()
                .withTemplates(before("${params.who}"))
                .check(job(Step.of("true")).build()))
        .singleElement()
        .matches(found -> found.toString().contains("--set who=..."));
    assertThatThrownBy(() -> before("cd ${SCRATCH:-/tmp}"))
        .hasMessageContaining("line 2")
        .hasMessageContaining("<#noparse>")
        .hasMessageNotContaining("expecting");
  }

  private static Templates aroundSteps(String lines) {
    return shell(BARE.replace("${step.code}", lines.replace("STEP", "${step.code}")));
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
