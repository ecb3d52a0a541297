package dev.jobwright.condor.internal.dag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.testsupport.AwkwardText;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DagNamesTest {
  private static List<String> nodes(Collection<String> names) {
    Workflow.Builder workflow = Workflow.builder("w");
    names.forEach(name -> workflow.job(JobSpec.builder(name).step(Step.of("./run")).build()));
    return DagNames.of(workflow.build());
  }

  @Test
  void renamesOnlyWhatItMustAndNeverIntoAnotherName() {
    assertThat(nodes(List.of("a+b", "a_b", "a.b", "a_b-2", "A_B", "n$(Process)", "Parent", "-x")))
        .containsExactly(
            "a_b-3", "a_b", "a_b-4", "a_b-2", "A_B-5", "n__Process_", "Parent-2", "_x");
  }

  @Property(seed = "31", tries = 200)
  void everyNodeHasANameOfItsOwnThatAnIdCanHold(@ForAll("names") Set<String> names) {
    List<String> nodes = nodes(names);

    assertThat(nodes.stream().map(node -> node.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
    for (String node : nodes) {
      assertThat(CondorId.parse(JobId.of("condor", "7/" + node)))
          .extracting(CondorId::node)
          .containsExactly(Optional.of(node));
    }
  }

  @Provide
  Arbitrary<Set<String>> names() {
    return Arbitraries.oneOf(
            AwkwardText.any(), Arbitraries.strings().withChars("aA_.-2").ofMaxLength(3))
        .filter(name -> !name.isBlank())
        .set()
        .ofMinSize(1)
        .ofMaxSize(20);
  }
}
