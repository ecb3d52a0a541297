package dev.jobwright.sdk;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.jobwright");

  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile(
          "(?s)/\\*.*?\\*/|//[^\\n]*+|'(?:\\\\.|[^'\\\\])++'|(\"(?:\\\\.|[^\"\\\\])*+\")");
  private static final Pattern PROVIDES = Pattern.compile("provides (\\S+) with\\s+([^;]+);");
  private static final Pattern SCHEDULER_NAME =
      Pattern.compile(
          "SLURMD?_|SBATCH|_CONDOR_|\\b(sbatch|salloc|scancel|scontrol|squeue|sacct|condor_[a-z]+)\\b|^\"srun\"$");

  /** Each package uses only those before it. Those joined by + may use each other. */
  @ParameterizedTest
  @CsvSource({
    "core, util+report+word+output+model workflow host transfer classpath runs client logs usage"
        + " staging resume fetch cluster check site importing spi container mpi launch ranks nodes"
        + " jvm script batch recorded local image stage",
    "slurm, option directive site request step render pyxis importing query probe client usage",
    "gridengine, directive site render importing client",
    "pbs, directive render importing client",
    "condor, syntax site statement submit dag importing probe query client",
    "podman, image run",
    "sdk, yaml templates format.common format.backend format.job format.site format.image format"
  })
  void internalPackagesKeepTheirOrder(String module, String order) {
    String root = "dev.jobwright." + module + ".internal.";
    List<String> earlier = new ArrayList<>();
    for (String level : order.split(" ", -1)) {
      List<String> packages = Stream.of(level.split("\\+", -1)).map(name -> root + name).toList();
      if (!earlier.isEmpty()) {
        noClasses()
            .that()
            .resideInAnyPackage(earlier.toArray(String[]::new))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(packages.toArray(String[]::new))
            .check(CLASSES);
      }
      earlier.addAll(packages);
    }
    assertThat(
            CLASSES.stream()
                .map(JavaClass::getPackageName)
                .filter(name -> name.startsWith(root))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(earlier);
  }

  /** A provider that only one of the two names is missing on the class path or the module path. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "core",
        "slurm",
        "gridengine",
        "pbs",
        "condor",
        "podman",
        "apptainer",
        "wi4mpi",
        "sdk",
        "jackson"
      })
  void serviceFilesAgreeWithTheModuleDescriptor(String module) throws IOException {
    Path main = Project.root().resolve(module).resolve("src/main");
    Map<String, List<String>> declared = new HashMap<>();
    PROVIDES
        .matcher(Processes.read(main.resolve("java/module-info.java")))
        .results()
        .forEach(found -> declared.put(found.group(1), List.of(found.group(2).split(",\\s+", -1))));
    Map<String, List<String>> listed = new HashMap<>();
    try (Stream<Path> files = Files.list(main.resolve("resources/META-INF/services"))) {
      files.forEach(
          file -> listed.put(file.getFileName().toString(), Processes.read(file).lines().toList()));
    }
    assertThat(declared).isEqualTo(listed);
  }

  @Test
  void onlyCoresOutputPackageKnowsFreeMarker() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.jobwright.core.internal.output")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("freemarker..")
        .check(CLASSES);
  }

  @Test
  void theSdkNamesASchedulerOnlyForItsKeysInFiles() {
    noClasses()
        .that()
        .resideInAPackage("dev.jobwright.sdk..")
        .and()
        .resideOutsideOfPackage("..internal.format..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.jobwright.slurm..", "dev.jobwright.condor..")
        .check(CLASSES);
  }

  /** Messages may still say "srun", which is a value of a step's launcher. */
  @ParameterizedTest
  @ValueSource(strings = {"core", "podman", "apptainer", "wi4mpi"})
  void noSchedulersVariableOrCommandIsSpeltIn(String module) throws IOException {
    List<String> strings;
    try (Stream<Path> files = Files.walk(Project.root().resolve(module).resolve("src/main/java"))) {
      strings =
          files
              .filter(Files::isRegularFile)
              .flatMap(file -> COMMENT_OR_STRING.matcher(Processes.read(file)).results())
              .map(found -> found.group(1))
              .filter(Objects::nonNull)
              .toList();
    }
    assertThat(strings).isNotEmpty().noneMatch(SCHEDULER_NAME.asPredicate());
  }
}
