package dev.jobwright.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskNumbersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1-9:4                | 1 | 1-9:4
          0-9:4                | 1 | 1-9:4
          0-9:4                | 0 | 0-8:4
          0-0                  | 1 | 1-1
          7,3,5                | 1 | 3-7:2
          0,1,5-11:2,4000000   | 1 | 1-7
          2,3,5,8,13,21,34,55,89,144,233,377,610,987,1597 | 0 | 0-14
          """)
  void javaAndTheScriptMapEachNumberToItsIndex(
      String spec, int lowest, String range, @TempDir Path directory) {
    ArraySpec array = ArraySpec.parse(spec);
    TaskNumbers tasks = TaskNumbers.of(array, lowest);
    assertThat(tasks.range()).isEqualTo(range);
    int[] numbers = ArraySpec.parse(range).indices().toArray();
    assertThat(array.indices().map(index -> tasks.numberOf(index).orElseThrow()).toArray())
        .isEqualTo(numbers);
    assertThat(tasks.indexOf(numbers[numbers.length - 1] + 1)).isEmpty();

    StringBuilder script = new StringBuilder();
    for (int number : numbers) {
      script.append("N=%d\n%s\n".formatted(number, tasks.code("N")));
      script
          .append("echo $JOBWRIGHT_INDEX ")
          .append(tasks.indexOf(number).orElseThrow())
          .append('\n');
    }
    assertThat(Processes.run(directory, "bash", "-c", script.toString()).succeeded())
        .isEqualTo(array.indices().mapToObj(i -> i + " " + i + "\n").collect(Collectors.joining()));
  }
}
