package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowsTest {
  @Test
  void aRowIsAnOrdinaryUnmodifiableMapWithSortedColumns() {
    List<Map<String, String>> rows =
        Rows.product(Rows.range("z", 1, 2), Rows.of("a", List.of("x")));
    Map<String, String> second = Map.of("a", "x", "z", "2");

    assertThat(rows).isEqualTo(List.of(Map.of("a", "x", "z", "1"), second));
    assertThat(second).isEqualTo(rows.get(1)).hasSameHashCodeAs(rows.get(1));
    assertThat(rows.get(1)).hasToString("{a=x, z=2}").doesNotContainKey("b");
    assertThatThrownBy(() -> rows.get(1).remove("a"))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> rows.get(1).keySet().clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(rows.get(1).values()).containsExactly("x", "2");
  }
}
