package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.core.RefusedException;
import dev.jobwright.testsupport.AwkwardText;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassAdExprTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Memory >= 1024 && (TARGET.Arch == \"X86_64\" || !HasAvx)",
        "ifThenElse(MemoryUsage =!= undefined, MemoryUsage * 3 / 2, 1.5e3)",
        "a ? b : c ?: -1",
        "member(x, {1, \"a\\\"b\", .5}) is true",
        "[a = 1; b = {}].b[0] isnt error",
        "regexp(\"\\.org$\", Machine) && time() % 2 >>> 1"
      })
  void readsWhatSubmitFilesHold(String text) {
    assertThat(ClassAdExpr.parse(text)).hasToString(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a) || (b",
        "a = 1",
        "a &&",
        "\"open",
        "4 GB",
        "$(x) > 1",
        "a // b",
        "\"a\nb\"",
        "f(1,)"
      })
  void refusesWhatIsNotOneExpression(String text) {
    assertThatThrownBy(() -> ClassAdExpr.parse(text))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("is not a ClassAd expression");
  }

  @Test
  void refusesDeepNestingButNotLongChains() {
    assertThatThrownBy(() -> ClassAdExpr.parse("(".repeat(100_000))).hasMessageContaining("nested");
    assertThat(ClassAdExpr.parse("a" + " || a".repeat(50_000)).toString()).hasSize(250_001);
  }

  @Test
  void clausesKeepTheirMeaningWhenJoined() {
    ClassAdExpr either = ClassAdExpr.parse("a ||\n  b");
    ClassAdExpr choice = ClassAdExpr.parse("c ? d : e");

    assertThat(either.and(choice)).hasToString("(a || b) && (c ? d : e)");
    assertThat(either.or(either.negate())).hasToString("a || b || !(a || b)");
    assertThat(either.isEqualTo(ClassAdExpr.of(-1).isIdenticalTo(ClassAdExpr.my("x"))))
        .hasToString("(a || b) == (-1 =?= MY.x)");
    assertThat(either.and(choice)).isEqualTo(ClassAdExpr.parse(either.and(choice).toString()));
  }

  @Property(seed = "3", tries = 300)
  void textStaysOneString(@ForAll("texts") String text) {
    if (text.endsWith("\\") || text.contains("\n") || text.contains("\r")) {
      assertThatThrownBy(() -> ClassAdExpr.text(text)).isInstanceOf(RefusedException.class);
    } else {
      assertThat(ClassAdExpr.parse(ClassAdExpr.text(text).toString()).asText()).contains(text);
    }
    String pattern = ClassAdExpr.text(ClassAdSyntax.patternFor(text)).asText().orElseThrow();
    assertThat(text).matches(pattern);
  }

  @Provide
  Arbitrary<String> texts() {
    return AwkwardText.any();
  }

  @Test
  void aStringIsNoCondition() {
    ClassAdExpr text = ClassAdExpr.text("Memory > 100");
    CondorOptions.Builder options = CondorOptions.builder();
    assertThatThrownBy(() -> options.require(text)).hasMessageContaining("condor.requirements");
    assertThatThrownBy(() -> options.rank(text)).hasMessageContaining("condor.rank");
    assertThatThrownBy(() -> options.removeWhen(text)).hasMessageContaining("condor.removeWhen");
  }
}
