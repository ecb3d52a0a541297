package dev.jobwright.cli.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jobwright.core.run.JobId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** What worked with a release, and what was stored with it, still holds. */
class ReleasesTest {
  @TempDir Path scratch;

  @TestFactory
  List<DynamicTest> filesKeepTheirMeaning() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Release release : Release.all()) {
      for (Path file : Release.files(release.written())) {
        tests.add(dynamicTest(release + " " + file, () -> assertSameMeaning(release, file)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @TestFactory
  List<DynamicTest> filesSuitTheSameTargets() throws IOException {
    return replay("targets.txt");
  }

  @TestFactory
  List<DynamicTest> callsEndAsTheyDid() throws IOException {
    return replay("commands.txt");
  }

  @TestFactory
  List<DynamicTest> localRecordsAreStillRead() throws IOException {
    return replay("records.txt");
  }

  @TestFactory
  List<DynamicTest> idsReachTheSameJobs() throws IOException {
    return replay("ids.txt");
  }

  @ParameterizedTest
  @MethodSource("dev.jobwright.cli.compat.Release#all")
  void idsPrintAsTheyWereStored(Release release) throws IOException {
    String tables = release.table("ids.txt") + release.table("records.txt");
    assertThat(Calls.find("\\.id = \"(.+)\"", tables))
        .isNotEmpty()
        .allSatisfy(id -> assertThat(JobId.parse(id)).hasToString(id));
  }

  private static void assertSameMeaning(Release release, Path file) throws IOException {
    Path recorded = release.written().resolve(file);
    Spec now = Spec.read(release.work().resolve("examples").resolve(file)).orElseThrow();
    assertThat(Spec.read(recorded).orElseThrow().value()).as("%s", recorded).isEqualTo(now.value());

    // A reader that drops a key drops it from both files, so they would still be equal.
    List<Object> lost = values(Files.readString(recorded));
    values(now.yaml()).forEach(lost::remove);
    assertThat(lost).as("values of %s that are not in:%n%s", recorded, now.yaml()).isEmpty();
  }

  private static List<Object> values(String yaml) {
    Object tree = new Load(LoadSettings.builder().build()).loadFromString(yaml);
    return new ArrayList<>(leaves(tree).toList());
  }

  private static Stream<String> leaves(Object node) {
    if (node instanceof Map<?, ?> map) {
      return map.values().stream().flatMap(ReleasesTest::leaves);
    }
    return node instanceof List<?> list
        ? list.stream().flatMap(ReleasesTest::leaves)
        : Stream.of(String.valueOf(node));
  }

  /** One test for each call. It may have more facts than it had, such as a new warning or key. */
  private List<DynamicTest> replay(String name) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Release release : Release.all()) {
      String table = release.table(name);
      Path copy = scratch.toRealPath().resolve(release.toString());
      List<List<String>> then = calls(table);
      List<List<String>> now = calls(release.replay(table, copy));
      assertThat(now).isNotEmpty().hasSameSizeAs(then);
      for (int i = 0; i < then.size(); i++) {
        List<String> recorded = then.get(i);
        List<String> found = now.get(i);
        String title = release + "/" + name + ": " + recorded.get(0);
        tests.add(
            dynamicTest(
                title,
                () -> {
                  assertThat(recorded).as("%s has facts", title).hasSizeGreaterThan(1);
                  assertThat(found).as(title).containsAll(recorded);
                }));
      }
    }
    return tests;
  }

  /** Each call's line, followed by its facts. */
  private static List<List<String>> calls(String table) {
    List<List<String>> calls = new ArrayList<>();
    for (String line : table.lines().toList()) {
      if (line.startsWith(Calls.CALL)) {
        calls.add(new ArrayList<>(List.of(line)));
      } else if (line.startsWith(Calls.FACT)) {
        calls.get(calls.size() - 1).add(line.strip());
      }
    }
    return calls;
  }
}
