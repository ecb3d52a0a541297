package dev.jobwright.sdk.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetRowsTest {
  private static final List<Map<String, String>> CLEAN =
      List.of(
          Map.of("id", "a", "learning_rate", "0.10"), Map.of("id", "b; c, d", "learning_rate", ""));

  @TempDir Path folder;

  private JobSpec read(String sheet) throws IOException {
    Files.writeString(folder.resolve("s.csv"), sheet);
    return readJob("command: [echo]");
  }

  private JobSpec readJob(String rest) throws IOException {
    return SpecFiles.create()
        .readJob(Files.writeString(folder.resolve("job.yaml"), "rows: {from: s.csv}\n" + rest));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,learning_rate\na,0.10\n\"b; c, d\",\n",
        "\uFEFFid;learning-rate\r\na;0.10\r\n\"b; c, d\";\r\n;\r\n;\r\n",
        " id \t learning rate\u00a0\na\t0.10\nb; c, d\t",
        "sep=;\r\nid;learning-rate\r\na;0.10\r\n\"b; c, d\";",
        "\n,,\n\"id\", \"learning-rate\",,\n a , 0.10 ,,\n\n\"b; c, d\",\"\",,\n",
        "#id|learning.rate\ra|0.10\rb; c, d|\r",
      })
  void aSheetAsPeopleSaveItGivesTheRowsOfACleanOne(String sheet) throws IOException {
    assertThat(read(sheet).rows()).isEqualTo(CLEAN);
  }

  @Test
  void readsExcelsUnicodeText() throws IOException {
    Files.writeString(
        folder.resolve("s.csv"),
        "\uFEFFid\tlearning-rate\r\na\t0.10\r\n\"b; c, d\"\t\r\n",
        UTF_16LE);

    assertThat(readJob("command: [echo]").rows()).isEqualTo(CLEAN);
  }

  @Test
  void theProgramGetsEachCellUnderItsHeading() throws IOException {
    read("Time (s),Größe,2nd\n\" $(x) \",\"two\r\n\"\"lines\"\"\",007\n");
    JobSpec job =
        readJob("command: [printf, '[%s]', '${row.Time (s)}', '${row.Größe}', '${row.2nd}']");

    assertThat(printed(job)).isEqualTo("[ $(x) ][two\n\"lines\"][007]");
    assertThat(SpecFiles.create().parseJob("job.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
  }

  @Test
  void aColumnsNameKeepsTheLettersOfAnyAlphabet() throws IOException {
    read("Größe (µm),名前,dose (%)\n1,2,3\n");
    JobSpec job =
        readJob("command: [printf, '[%s]', '${row.Größe (µm)}', '${row.名前}', '${row.dose (%)}']");

    assertThat(job.rows()).containsExactly(Map.of("Größe_µm", "1", "名前", "2", "dose", "3"));
    assertThat(printed(job)).isEqualTo("[1][2][3]");
    assertThatThrownBy(() -> Bash.create().script(readJob("command: [echo, '${row.名}']")))
        .hasMessageContainingAll("no column 名", "Größe_µm, dose, 名前");
  }

  @Test
  void twoColumnsCannotShareAVariable() {
    assertThatThrownBy(() -> read("ö,u00f6\n1,2\n")).hasMessageContaining("rename one of them");
  }

  @Test
  void aQuotedEmptyCellOfTheOnlyColumnIsARow() throws IOException {
    assertThat(read("flags\n-O2\n\"\"\n\n \n-O3\n\n").rows())
        .map(row -> row.get("flags"))
        .containsExactly("-O2", "", "-O3");
    assertThat(read("a,b\n\"\",\"\"\n1,2\n").rows()).hasSize(1);
  }

  private String printed(JobSpec job) throws IOException {
    Path script =
        Files.writeString(folder.resolve("job.sh"), Bash.create().script(job).main().text());
    return Processes.run(folder, "bash", script.toString()).succeeded();
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("id,n\n\"a\nb\",1\n\nc\n", "s.csv, line 5: the row has no cell for \"n\""),
        Arguments.of("id,n\na,1,5\n", "s.csv, line 2: \"5\" is in column 3"),
        Arguments.of("Samples,\nid,n\na,1\n", "which line 1 does not name"),
        Arguments.of("id,n\na,1\n\"b,2\nc,3\n", "s.csv, line 3: a cell begins with a quote"),
        Arguments.of("id,n\n\"a\"x,1\n", "s.csv, line 2: a cell begins with a quote"),
        Arguments.of("a-b,a b\n1,2\n", "both name the column a_b"),
        Arguments.of("id,n\na,1\nid,n\nb,2\n", "s.csv, line 3: the header is repeated"),
        Arguments.of("id,n\nabc,1\0x\n", "s.csv, line 2: a cell holds a character"),
        Arguments.of("id,n\n,\n", "s.csv has a header and no row"),
        Arguments.of("", "s.csv is empty"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsNamedWithItsLine(String sheet, String message) {
    assertThatThrownBy(() -> read(sheet))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("job.yaml:1", "rows.from", message);
  }

  @Test
  void aSheetThatCannotBeReadIsNamed() throws IOException {
    assertThatThrownBy(() -> readJob("command: [echo]"))
        .hasMessageContaining("s.csv: there is no such file");
    Files.writeString(folder.resolve("s.csv"), "name\nMüller\n", ISO_8859_1);
    assertThatThrownBy(() -> readJob("command: [echo]"))
        .hasMessageContainingAll("s.csv, line 2", "UTF-8");
  }

  @Test
  void warnsOnceOfDecimalCommasAndOfAnUnnamedIndex() throws IOException {
    JobSpec job = read(";rate\n0;0,1\n1;0,2\n");

    assertThat(job.rows()).containsExactly(Map.of("rate", "0,1"), Map.of("rate", "0,2"));
    assertThat(Bash.create().check(job))
        .map(Object::toString)
        .satisfiesExactly(
            index -> assertThat(index).contains("line 2: the first column has no name"),
            comma -> assertThat(comma).contains("line 2: the program gets \"0,1\""));
  }

  @Test
  void warnsOfASpreadsheetsErrorsAndTotals() throws IOException {
    assertThat(Bash.create().check(read("id,n\ntotal,1\nb,#DIV/0!\nTotal,1\n")))
        .map(Object::toString)
        .satisfiesExactly(
            error -> assertThat(error).contains("line 3: \"#DIV/0!\""),
            total -> assertThat(total).contains("line 4: this looks like a total"));
  }

  @Test
  void warnsOfARowThatIsCommentedOut() throws IOException {
    assertThat(Bash.create().check(read("id,n\na,#1\n#b,2\n")))
        .map(Object::toString)
        .singleElement()
        .satisfies(comment -> assertThat(comment).contains("line 3: a sheet has no comments"));
  }

  @Test
  void aStringReadsNoFile() throws IOException {
    Path sheet = Files.writeString(folder.resolve("s.csv"), "id\na\n");

    assertThatThrownBy(
            () -> SpecFiles.create().parseJob("j.yaml", "command: a\nrows:\n  from: " + sheet))
        .hasMessageContaining("reads no other file");
  }

  @ParameterizedTest
  @CsvSource({"id^^, id", "Größe^^, Größe", "id:-5, id"})
  void aShellsOperatorIsNotTakenForPartOfAHeading(String written, String plain) {
    assertThatThrownBy(() -> Word.parse("${row." + written + "}"))
        .hasMessageContainingAll("write ${row." + plain + "}", "not a known reference");
  }
}
