package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.SpecRenderer;
import dev.jobwright.core.run.Scheduler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that keep the public types alike, and let them grow without breaking a caller. */
class PublicApiTest {
  private static final List<Class<?>> TYPES =
      new ClassFileImporter()
              .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
              .importPackages("dev.jobwright")
              .stream()
              .filter(
                  type ->
                      type.getPackageName()
                          .matches(
                              "dev\\.jobwright\\.(core(\\.image|\\.run)?|slurm|condor|gridengine|pbs|podman|apptainer|wi4mpi|sdk)"))
              .<Class<?>>map(JavaClass::reflect)
              .filter(PublicApiTest::isPublic)
              .toList();

  @Test
  void noTypeIsARecordAndOnlyExceptionsHaveConstructors() {
    assertThat(TYPES).hasSizeGreaterThan(150).noneMatch(Class::isRecord);
    assertThat(TYPES)
        .filteredOn(type -> !Throwable.class.isAssignableFrom(type))
        .flatMap(type -> List.of(type.getDeclaredConstructors()))
        .noneMatch(made -> isVisible(made.getModifiers()));
  }

  @Test
  void noSignatureNamesAnInternalOrForeignType() {
    assertThat(TYPES.stream().flatMap(PublicApiTest::methods).map(Method::toGenericString))
        .noneMatch(
            signature ->
                signature.matches(".*(\\.internal\\.|freemarker\\.|\\borg\\.|\\bcom\\.).*"));
  }

  @Test
  void aValueWithABuilderHasToBuilder() {
    assertThat(TYPES)
        .filteredOn(type -> has(type, "builder"))
        .isNotEmpty()
        .allMatch(type -> has(type, "toBuilder"));
  }

  /** An abstract method more would break every implementation outside Jobwright. */
  @Test
  void interfacesThatUsersImplementGrowByDefaultMethodsOnly() {
    assertThat(
            TYPES.stream()
                .filter(type -> type.isInterface() && !type.isSealed())
                .flatMap(PublicApiTest::methods)
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(method -> method.getDeclaringClass().getSimpleName() + "." + method.getName()))
        .containsExactlyInAnyOrder(
            "SpecRenderer.render",
            "SpecRenderer.withTemplates",
            "JobRenderer.render",
            "JobRenderer.withTemplates",
            "BuildingBlock.steps",
            "ImageContext.base",
            "ImageContext.packageManager",
            "ImageContext.warn",
            "TransferListener.progress",
            "Scheduler.submit",
            "Scheduler.submit",
            "Scheduler.dryRun",
            "Scheduler.status",
            "Scheduler.watch",
            "Scheduler.cancel",
            "Scheduler.stdout",
            "Scheduler.stderr");
  }

  @Test
  void backEndsHaveTheSameEntryPoints() {
    assertThat(implementing(SpecRenderer.class))
        .hasSize(7)
        .allMatch(type -> has(type, "create", "at", "withTemplates", "render", "check"));
    assertThat(implementing(Scheduler.class))
        .hasSize(5)
        .allMatch(type -> has(type, "create", "at", "withTemplates", "via"));
    assertThat(implementing(JobSpec.Extension.class))
        .hasSize(4)
        .allMatch(type -> has(type, "builder", "edit", "toString"));
  }

  private static Stream<Class<?>> implementing(Class<?> api) {
    return TYPES.stream().filter(type -> !type.isInterface() && api.isAssignableFrom(type));
  }

  private static boolean has(Class<?> type, String... names) {
    return methods(type).map(Method::getName).toList().containsAll(List.of(names));
  }

  private static Stream<Method> methods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> isVisible(method.getModifiers()) && !method.isSynthetic());
  }

  private static boolean isPublic(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isPublic(outer));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
