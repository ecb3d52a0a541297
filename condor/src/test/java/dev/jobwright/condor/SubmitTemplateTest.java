package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.jobwright.condor.internal.CondorProvider;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A user's own template for the submit file. */
class SubmitTemplateTest {
  private static final String ALL = "<#list directives as d>\n${d.text}\n</#list>\n";
  private static final String BUT_CPUS =
      "<#list directives?filter(d -> d.name != 'request_cpus') as d>\n${d.text}\n</#list>\n";
  private static final String QUEUE = "${queue}\n";

  private static JobSpec.Builder job() {
    return JobSpec.builder("fit").cpusPerTask(4).step(Step.of("./run"));
  }

  private static Templates whole(String template) {
    return Templates.standard().with(Templates.Output.CONDOR, template);
  }

  private static Artifacts render(Templates templates, JobSpec.Builder job) {
    return Condor.create().withTemplates(templates).batch(job.build());
  }

  private static String printed(String lines, String value) {
    String text =
        render(whole(lines + "\n#end\n" + ALL + QUEUE).withParameter("v", value), job())
            .main()
            .text();
    return text.substring(0, text.indexOf("\n#end\n"));
  }

  @Test
  void aHouseLayoutReordersCommandsAndAddsItsOwn() {
    String house =
        """
        # ${job.name} for ${job.account}
        <#list ["resources", "program", "logs", "files", "policy", "native"] as group>
          <#list directives?filter(d -> d.group == group) as d>
        ${d.name?right_pad(16)} = ${d.value?no_esc}
          </#list>
        </#list>
        +Project = ${params.project}
        ${queue}
        # end
        """;

    Artifacts files = render(whole(house).withParameter("project", "a b"), job().account("lab"));

    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text())
        .startsWith("# fit for lab\nrequest_cpus     = 4\nbatch_name       = fit\n")
        .contains("output           = fit-$(Cluster).out\n")
        .endsWith("accounting_group = lab\n+Project = \"a b\"\nqueue\n# end\n");
  }

  @Test
  void anEditedCopyOfTheStandardTemplateChangesNothing() {
    String standard = new CondorProvider().replaceableTemplates().get(0).standardFile().text();
    CondorOptions natives =
        CondorOptions.builder()
            .command("priority", "1")
            .command("priority", "$(priority)0")
            .command("+Long", "1 +\n2")
            .command("if", "true")
            .command("priority", "3")
            .command("endif", "")
            .build();

    Artifacts files = render(whole("<#-- Ours. -->\n" + standard), job().with(natives));

    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text())
        .isEqualTo(render(Templates.standard(), job().with(natives)).main().text())
        .endsWith("@end\n\nif true\npriority = 3\nendif\nqueue\n");
  }

  @Test
  void theQueueStatementDefinesTheMacrosThatATemplateOrBlockReads() {
    JobSpec.Builder sweep =
        JobSpec.builder("sweep")
            .array(ArraySpec.of(3, 5))
            .with(CondorOptions.builder().command("executable", "run").build());
    String reads = "+Index = $(array_index)\n";
    Templates block = Templates.standard().with(Templates.Block.DIRECTIVES, "${content}" + reads);

    assertThat(render(whole(ALL + QUEUE), sweep).main().text()).endsWith("\nqueue 2\n");
    for (Templates templates : List.of(whole(ALL + reads + QUEUE), block)) {
      assertThat(render(templates, sweep).main().text())
          .endsWith("\nqueue array_index in (3, 5)\n");
    }
  }

  @Test
  void theNodesOfADagUseTheTemplate() {
    Workflow workflow = Workflow.builder("w").job(job().build()).build();

    Artifacts files =
        Condor.create()
            .withTemplates(whole("# ${job.name}\n  getenv = SITE\n" + ALL + QUEUE))
            .batch(workflow);

    assertThat(files.main().text()).isEqualTo("ENV GET HOME SITE\n\nJOB fit fit.sub\n");
    assertThat(files.files().get(1).text()).startsWith("# fit\n");
  }

  static Stream<Arguments> quoted() {
    return Stream.of(
        arguments("# ${params.v}", "a\nqueue $ENV(X)", "# a\\nqueue $(DOLLAR)ENV(X)"),
        arguments(
            "description = ${params.v}", "$(Process) #1", "description = $(DOLLAR)(Process) #1"),
        arguments("description = ${params.v}(x)", "$F", "description = $(DOLLAR)F(x)"),
        arguments("+A = ${params.v}", "say \"7\"", "+A = \"say \\\"7\\\"\""),
        arguments("+A = ${params.v}", "7", "+A = \"7\""),
        arguments("my.A = \"<${params.v}>\"", " \" ", "my.A = \"< \\\" >\""),
        arguments(
            "+A = strcat(\"\\\"\", \\\n ${params.v})", "b", "+A = strcat(\"\\\"\", \\\n \"b\")"),
        arguments("#\n${'+A'} = ${params.v}", "b", "#\n+A = \"b\""),
        arguments("rank = Site == ${params.v}", "a || b", "rank = Site == \"a || b\""),
        arguments("rank = Mips > ${params.v}", "7", "rank = Mips > 7"),
        arguments("environment = \"A=${params.v}\"", "it's \"", "environment = \"A='it''s \"\"'\""),
        arguments("arguments = \"'${params.v}'\"", "it's b", "arguments = \"'it''s b'\""));
  }

  @ParameterizedTest
  @MethodSource("quoted")
  void aPlainValueIsQuotedForItsPlace(String lines, String value, String expected) {
    assertThat(printed(lines, value)).isEqualTo(expected);
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments("description = ${params.v}", "a\nqueue"),
        arguments("description = ${params.v}", "ends\\"),
        arguments("description = ${params.v}", " a"),
        arguments("description = ${params.v}", "$$(Cpus)"),
        arguments("description = ${'$'}${params.v}", "$(Cpus)"),
        arguments("description = $${params.v}", "(Process)"),
        arguments("description = \\\n${params.v}", "#a"),
        arguments("description @=end\n${params.v}\n@end", "@end"),
        arguments("+A = \"${params.v}\"", "ends\\"),
        arguments("arguments = ${params.v}", "a b"),
        arguments("#\n${params.v}", "queue"),
        arguments("${params.v}", "hold = true"),
        arguments("include : ${params.v}", "id |"));
  }

  @Test
  void capturedTextIsQuotedWhereItIsPrinted() {
    assertThat(printed("<#assign a>${params.v}</#assign>+A = ${a}", "a || b"))
        .isEqualTo("+A = \"a || b\"");
  }

  @ParameterizedTest
  @MethodSource("refused")
  void aValueWithNoFormInItsPlaceIsRefused(String lines, String value) {
    assertThatThrownBy(() -> printed(lines, value))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal ->
                assertThat(refusal.diagnostics())
                    .extracting(found -> found.code() + " " + found.field())
                    .containsExactly("cannot-encode templates.condor"));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(BUT_CPUS + QUEUE, false, "leaves out \"request_cpus = 4\""),
        arguments(BUT_CPUS + "# request_cpus = 4\n" + QUEUE, false, "leaves out"),
        arguments(BUT_CPUS + "a = \\\nrequest_cpus = 4\n" + QUEUE, false, "leaves out"),
        arguments(ALL + "RequestCpus = 1\n" + QUEUE, false, "overrules \"request_cpus = 4\""),
        arguments("+RequestCpus = 1\n" + ALL + QUEUE, false, "overrules"),
        arguments(BUT_CPUS + QUEUE + "request_cpus = 4\n", false, "4\" after the queue statement"),
        arguments(ALL + QUEUE + "priority = 1", false, "sets priority after the queue statement"),
        arguments(ALL + "queue 2\n" + QUEUE, false, "a queue statement of its own"),
        arguments(ALL, true, "leaves out the queue statement"),
        arguments(ALL + QUEUE + QUEUE, true, "more than once"),
        arguments(ALL + "# " + QUEUE, true, "joins the queue statement"),
        arguments(ALL + "a = \\\n" + QUEUE, true, "joins the queue statement"),
        arguments(ALL + "if false\n" + QUEUE + "endif\n", true, "between if and endif"),
        arguments(ALL + "${queue} 2\n", true, "joins the queue statement"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aTemplateThatChangesTheJobIsReported(String template, boolean isError, String message) {
    assertThat(Condor.create().withTemplates(whole(template)).check(job().build()))
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.code() + " " + found.field()).isEqualTo("template templates.condor");
              assertThat(found.isError()).isEqualTo(isError);
              assertThat(found.message()).contains(message);
            });
  }

  @Test
  void aTemplateMayGiveADefaultOrExtendAValue() {
    String template = "request_cpus = 1\n" + ALL + "batch_name = lab-$(batch_name)\n" + QUEUE;

    assertThat(render(whole(template), job()).warnings()).isEmpty();
  }
}
