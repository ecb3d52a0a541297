package dev.jobwright.sdk.specs;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.ImageContext;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Gives null to each parameter of each public method that makes or changes a spec. */
class NullArgumentsTest {
  private static final Pattern SPEC_PACKAGE =
      Pattern.compile("dev\\.jobwright\\.(core|core\\.image|slurm|condor|gridengine|pbs)");

  /** One valid value of each type, found by calling the methods that return it. */
  private final Map<Class<?>, Object> samples =
      new HashMap<>(
          Map.of(
              int.class,
              1,
              long.class,
              1L,
              double.class,
              1.0,
              boolean.class,
              true,
              Duration.class,
              Duration.ofMinutes(1),
              List.class,
              List.of(),
              Collection.class,
              List.of(),
              Map.class,
              Map.of()));

  @Test
  void nullIsRefusedAtOnceWithAMessage() throws IllegalAccessException {
    List<Method> methods = methods();
    for (int round = 0; round < 4; round++) {
      for (Method method : methods) {
        for (String text : List.of("a", "/a", "1")) {
          call(method, -1, text)
              .filter(result -> !(result instanceof Throwable))
              .ifPresent(result -> samples.putIfAbsent(method.getReturnType(), result));
        }
      }
    }
    Set<String> wrong = new TreeSet<>();
    int tried = 0;
    for (Method method : methods) {
      for (int at = 0; at < method.getParameterCount(); at++) {
        if (method.getParameterTypes()[at].isPrimitive()) {
          continue;
        }
        for (String text : List.of("a", "/a", "1")) {
          Object outcome = call(method, at, text).orElse(null);
          if (outcome == null || outcome instanceof RefusedException) {
            continue;
          }
          tried++;
          if (!(outcome instanceof NullPointerException e) || e.getMessage() == null) {
            wrong.add(
                method + " #" + at + (outcome instanceof Throwable ? ": " + outcome : " took it"));
          }
          break;
        }
      }
    }
    assertThat(tried).isGreaterThan(300);
    assertThat(wrong).isEmpty();
  }

  /** The result or the exception; empty if there is no sample for a parameter. */
  private Optional<Object> call(Method method, int nullAt, String text)
      throws IllegalAccessException {
    Object receiver = samples.get(method.getDeclaringClass());
    if (receiver == null && !Modifier.isStatic(method.getModifiers())) {
      return Optional.empty();
    }
    Object[] arguments = new Object[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      if (i != nullAt) {
        arguments[i] = sample(method.getParameterTypes()[i], text);
        if (arguments[i] == null) {
          return Optional.empty();
        }
      }
    }
    try {
      return Optional.ofNullable(method.invoke(receiver, arguments));
    } catch (InvocationTargetException e) {
      return Optional.of(e.getCause());
    }
  }

  private Object sample(Class<?> type, String text) {
    if (type.isArray()) {
      Object item = sample(type.getComponentType(), text);
      Object array = Array.newInstance(type.getComponentType(), item == null ? 0 : 1);
      if (item != null) {
        Array.set(array, 0, item);
      }
      return array;
    }
    if (type == String.class || type == Word.class) {
      return type == String.class ? text : Word.text(text);
    }
    return type.isEnum() ? type.getEnumConstants()[0] : samples.get(type);
  }

  /** Schedulers are left out, since their methods run commands. */
  private static List<Method> methods() {
    return new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(
                "dev.jobwright.core",
                "dev.jobwright.slurm",
                "dev.jobwright.condor",
                "dev.jobwright.gridengine",
                "dev.jobwright.pbs")
            .stream()
            .filter(type -> SPEC_PACKAGE.matcher(type.getPackageName()).matches())
            .<Class<?>>map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()) && !type.isEnum())
            .filter(type -> !type.getName().matches(".*(Scheduler|Importer|Artifacts)"))
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isBridge())
            .filter(method -> !method.getName().matches("equals|arguments"))
            .filter(method -> !List.of(method.getParameterTypes()).contains(ImageContext.class))
            .sorted(Comparator.comparing(Method::toString))
            .toList();
  }
}
