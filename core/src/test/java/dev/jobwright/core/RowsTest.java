package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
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

  @Test
  void rowsAreAnOrdinaryUnmodifiableList() {
    List<Map<String, String>> rows = Rows.range("n", 1, 2);
    List<Map<String, String>> same = List.of(Map.of("n", "1"), Map.of("n", "2"));

    assertThat(same).isEqualTo(rows).hasSameHashCodeAs(rows);
    assertThatThrownBy(() -> rows.get(2)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(rows::clear).isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> rows.set(0, Map.of("n", "3")))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void aJobCopiesItsRowsAndNamesTheirColumns() {
    Map<String, String> later = new HashMap<>(Map.of("b", "4", "a_1", "3"));
    JobSpec job = JobSpec.builder("j").rows(List.of(Map.of("a 1", "1", "b", "2"), later)).build();
    later.put("b", "changed");

    assertThat(job.rows())
        .containsExactly(Map.of("a_1", "1", "b", "2"), Map.of("a_1", "3", "b", "4"));
  }

  @Test
  void aLaterRowIsCheckedAsTheFirstIs() {
    Map<String, String> first = Map.of("a", "1", "b", "2");
    Map<String, String> withNull = new HashMap<>(first);
    withNull.put("b", null);
    JobSpec.Builder job = JobSpec.builder("j");

    assertThatThrownBy(() -> job.rows(List.of(first, withNull)))
        .isInstanceOf(NullPointerException.class)
        .hasMessage("b");
    assertThatThrownBy(() -> job.rows(List.of(first, first, Map.of("a", "1"))))
        .hasMessageContaining("row 2 has the columns [a]");
    assertThatThrownBy(() -> job.rows(List.of(Map.of(), first)))
        .hasMessageContaining("row 0 has the columns []");
  }
}
