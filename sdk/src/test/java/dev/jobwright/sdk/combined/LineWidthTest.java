package dev.jobwright.sdk.combined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.sdk.Renderer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineWidthTest {
  @Test
  void onlyALongWordExcusesALongLine() {
    String words = "word ".repeat(25);

    assertThat(LineWidth.isTooLong("echo " + words)).isTrue();
    assertThat(LineWidth.isTooLong("echo '" + words + "'")).isFalse();
  }

  @Test
  void generatedJobsHaveNoLongLines() {
    Generator generator = new Generator(1);
    Renderer renderer = Renderer.create();

    assertThat(
            IntStream.range(0, 150)
                .mapToObj(generator::trial)
                .filter(
                    trial ->
                        renderer.check(trial.job(), trial.cluster().target).stream()
                            .noneMatch(Diagnostic::isError))
                .flatMap(
                    trial ->
                        LineWidth.judge(renderer.render(trial.job(), trial.cluster().target))
                            .stream()))
        .isEmpty();
  }
}
