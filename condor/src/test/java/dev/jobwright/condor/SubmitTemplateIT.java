package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.AwkwardText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a user's template prints reaches the job as it is. */
class SubmitTemplateIT extends OnPool {
  private static final String COMMANDS = "<#list directives?reverse as d>\n${d.text}\n</#list>\n";

  private static Templates templates(String template, List<String> texts) {
    Templates templates = Templates.standard().with(Templates.Output.CONDOR, template);
    for (int i = 0; i < texts.size(); i++) {
      templates = templates.withParameter("v" + i, texts.get(i));
    }
    return templates;
  }

  /** The awkward texts that the line can hold in the place of {@code ${params.v0}}. */
  private static List<String> accepted(String line) {
    JobSpec job = job("x").step(Step.of("/bin/true")).build();
    List<String> more = List.of("$(Process)", "$ENV(HOME)", "$", "$(", "x\\\"", "queue");
    return Copies.plusAll(AwkwardText.SAMPLES, more).stream()
        .filter(
            text ->
                Condor.create()
                    .withTemplates(templates(line + COMMANDS + "${queue}\n", List.of(text)))
                    .check(job)
                    .isEmpty())
        .toList();
  }

  private static String repeated(String piece, List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(i -> piece.replace("NUMBER", Integer.toString(i)))
        .collect(Collectors.joining());
  }

  private String submit(String name, String lines, List<String> texts, Step step) {
    Artifacts files =
        Condor.create()
            .withTemplates(templates(lines + COMMANDS + "${queue}\n", texts))
            .batch(job(name).step(step).build());
    assertThat(files.warnings()).isEmpty();
    return pool.submit(write(files));
  }

  @Test
  void awkwardTextArrivesInAttributesAndVariables() {
    // A string's closing quote makes a final $$ safe, but a variable may have no quote.
    List<String> texts =
        accepted("+A = ${params.v0}\n").stream().filter(text -> !text.endsWith("$$")).toList();
    assertThat(texts)
        .contains("", " blanks ", "\"quoted\"", "$(Process)", "$")
        .hasSizeGreaterThan(50);
    String lines =
        repeated(
                "+BareNUMBER = ${params.vNUMBER}\nMY.QuotedNUMBER = \"${params.vNUMBER}\"\n", texts)
            + "environment = \""
            + repeated(" BARE_NUMBER=${params.vNUMBER} QUOTED_NUMBER='${params.vNUMBER}'", texts)
            + "\"\n";

    String cluster = submit("house", lines, texts, Step.of("/usr/bin/env", "-0"));

    assertSucceeds(cluster);
    List<String> variables = List.of(bed.read("house.out").split("\0", -1));
    for (int i = 0; i < texts.size(); i++) {
      assertThat(variables)
          .contains("BARE_" + i + "=" + texts.get(i), "QUOTED_" + i + "=" + texts.get(i));
    }
    assertThat(pool.ended(cluster, repeated("BareNUMBER ", texts).strip().split(" ", -1)))
        .containsExactly(String.join(" ", texts));
    assertThat(pool.ended(cluster, repeated("QuotedNUMBER ", texts).strip().split(" ", -1)))
        .containsExactly(String.join(" ", texts));
  }

  @Test
  void awkwardTextStaysInItsCommentOrValue() {
    List<String> comments = accepted("# ${params.v0}\n");
    assertThat(comments).containsAll(AwkwardText.SAMPLES);
    String commented =
        submit(
            "comments",
            repeated("# ${params.vNUMBER}\n+AfterNUMBER = 1\n", comments),
            comments,
            Step.of("/bin/true"));
    List<String> values =
        accepted("description = ${params.v0}\n").stream()
            .filter(text -> !text.contains("\""))
            .toList();
    assertThat(values).contains("$(Process)", "a #b", "it's").hasSizeGreaterThan(45);
    // Each value is a macro, which is read into a string. So those with a double quote are left
    // out.
    String valued =
        submit(
            "values",
            repeated("mNUMBER = ${params.vNUMBER}\n+VNUMBER = \"<$(mNUMBER)>\"\n", values),
            values,
            Step.of("/bin/true"));

    assertSucceeds(commented, valued);
    assertThat(pool.ended(commented, repeated("AfterNUMBER ", comments).strip().split(" ", -1)))
        .containsExactly(repeated("1 ", comments).strip());
    assertThat(pool.ended(valued, repeated("VNUMBER ", values).strip().split(" ", -1)))
        .containsExactly(
            values.stream().map(text -> "<" + text + ">").collect(Collectors.joining(" ")));
  }
}
