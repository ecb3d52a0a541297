package dev.jobwright.core.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayPartTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          7-7       | true
          0,4000000 | true
          1-10:4    | true
          7,3,5     | true
          1-3,4-6   | true
          1,2,4     | false
          0,2,3,6   | false
          """)
  void knowsWhetherTheWholeIsEvenlySpaced(String indices, boolean even) {
    assertThat(ArrayPart.Whole.of(ArraySpec.parse(indices), 1).isEven()).isEqualTo(even);
  }
}
