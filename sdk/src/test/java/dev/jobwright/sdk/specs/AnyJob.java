package dev.jobwright.sdk.specs;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.testsupport.AwkwardText;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes jobs by calling public factories, builders and with-methods at random. It finds them by
 * reflection, so a field that Java gains is covered at once, whether or not anyone thought of YAML.
 */
final class AnyJob {
  private static final Map<Class<?>, List<Class<?>>> EXTENSIONS =
      Map.of(
          JobSpec.Builder.class,
              List.of(SlurmOptions.class, CondorOptions.class, GridEngineOptions.class),
          Step.Builder.class, List.of(SlurmStep.class));

  /** Text that one setter or another insists on. */
  private static final List<String> MEANINGFUL =
      List.of(
          "A",
          "name",
          "x_1",
          "41",
          "5.0.7",
          "1.10",
          "0755",
          "no",
          "true",
          "null",
          "~",
          "1.5G",
          "90m",
          "0-9:2%3",
          "nvme:100",
          "afterok:1",
          "/opt/a b",
          "./run",
          "-m be",
          "a/b",
          "debian:13",
          "localhost/x",
          "x.sif",
          "docker://a/b:1",
          "${HOME}/${job.id}",
          "a >= 1 && !b",
          "+Attr",
          "queue",
          "priority",
          "host",
          "/dev/kfd",
          "PMIX_*",
          "a\n  b\n",
          " a\n",
          "- a: b");

  private static final List<Integer> NUMBERS = List.of(0, 1, 1, 2, 3, 4, 8, 64, 1000, 100_000);
  private static final int DEEPEST = 5;
  private static final int ATTEMPTS = 30;
  private static final Map<Class<?>, List<Method>> METHODS = new ConcurrentHashMap<>();

  private final Random random;
  private final double density;
  private int depth;

  private AnyJob(long seed) {
    this.random = new Random(seed);
    this.density = random.nextDouble();
  }

  static JobSpec of(long seed) {
    return (JobSpec) new AnyJob(seed).make(JobSpec.class);
  }

  /** Few random jobs are free of contradictions, so this one grows by the changes that pass. */
  static JobSpec acceptedBy(Target target, long seed) {
    AnyJob any = new AnyJob(seed);
    JobSpec job = JobSpec.builder("job").step(Step.of("./run")).build();
    List<Method> changes = changes(JobSpec.Builder.class);
    Method extend = changes.stream().filter(m -> m.getName().equals("with")).findFirst().get();
    for (int i = 0; i < ATTEMPTS; i++) {
      Method change = i % 3 == 0 ? extend : any.pick(changes);
      if (any.call(change, job.toBuilder()) instanceof JobSpec.Builder builder) {
        JobSpec changed = builder.build();
        if (Report.of(() -> Renderer.create().render(changed, target).warnings()).stream()
            .noneMatch(Diagnostic::isError)) {
          job = changed;
        }
      }
    }
    return job;
  }

  private static List<Method> changes(Class<?> type) {
    return methods(type).stream()
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        .filter(method -> method.getReturnType() == type)
        .toList();
  }

  private Object make(Class<?> type) {
    List<Method> factories =
        methods(type).stream()
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .filter(method -> method.getReturnType() == type || isBuilderOf(type, method))
            .toList();
    Object value = null;
    for (int i = 0; value == null && i < ATTEMPTS; i++) {
      value = call(pick(factories), null);
    }
    if (value == null) {
      throw Require.invalid("", "no factory of " + type + " took its arguments", "try again");
    }
    Class<?> stage = type.isInstance(value) ? type : value.getClass().getSuperclass();
    List<Method> changes = changes(stage);
    int calls = changes.isEmpty() ? 0 : random.nextInt(2 + (int) (2 * density * changes.size()));
    for (int i = 0; i < calls; i++) {
      value = Objects.requireNonNullElse(call(pick(changes), value), value);
    }
    if (stage == type) {
      return value;
    }
    Object built =
        call(
            methods(stage).stream().filter(m -> m.getName().equals("build")).findFirst().get(),
            value);
    if (built == null) {
      throw Require.invalid("", "the values of " + type + " do not fit together", "try again");
    }
    return built;
  }

  /** Null if the call is refused. */
  private Object call(Method method, Object receiver) {
    if (depth == DEEPEST) {
      return null;
    }
    depth++;
    try {
      Object[] arguments =
          Stream.of(method.getGenericParameterTypes())
              .map(type -> argument(type, method.getDeclaringClass()))
              .toArray();
      return method.invoke(receiver, arguments);
    } catch (RefusedException e) {
      return null;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RefusedException) {
        return null;
      }
      throw new AssertionError(method + " failed", e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method.toString(), e);
    } finally {
      depth--;
    }
  }

  private Object argument(Type type, Class<?> owner) {
    if (type instanceof WildcardType wildcard) {
      return argument(wildcard.getUpperBounds()[0], owner);
    }
    if (type instanceof ParameterizedType generic) {
      Type[] inner = generic.getActualTypeArguments();
      List<Object> items = several(inner[0], owner);
      if (generic.getRawType() != Map.class) {
        return items;
      }
      Map<Object, Object> map = new LinkedHashMap<>();
      items.forEach(key -> map.put(random.nextBoolean() ? key : "A", argument(inner[1], owner)));
      return map;
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isArray()) {
      List<Object> items = several(plain.getComponentType(), owner);
      Object array = Array.newInstance(plain.getComponentType(), items.size());
      IntStream.range(0, items.size()).forEach(i -> Array.set(array, i, items.get(i)));
      return array;
    }
    if (plain.isEnum()) {
      return pick(List.of(plain.getEnumConstants()));
    }
    return switch (plain.getSimpleName()) {
      case "String" -> text();
      case "int" -> pick(NUMBERS);
      case "long" -> (long) pick(NUMBERS);
      case "double" -> pick(NUMBERS) * 1.1;
      case "boolean" -> random.nextBoolean();
      case "Duration" -> Duration.ofMillis(pick(NUMBERS) * 1500L);
      case "Extension" -> make(pick(EXTENSIONS.get(owner)));
      default -> make(plain);
    };
  }

  private List<Object> several(Type type, Class<?> owner) {
    return Stream.generate(() -> argument(type, owner)).limit(random.nextInt(3)).toList();
  }

  private String text() {
    return switch (random.nextInt(5)) {
      case 0 -> pick(AwkwardText.SAMPLES);
      case 1 -> pick(AwkwardText.SAMPLES) + pick(AwkwardText.SAMPLES);
      default -> pick(MEANINGFUL);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static boolean isBuilderOf(Class<?> type, Method factory) {
    return factory.getReturnType().getEnclosingClass() == type && !factory.getReturnType().isEnum();
  }

  /** Sorted, since reflection promises no order and a seed must give the same job. */
  private static List<Method> methods(Class<?> type) {
    return METHODS.computeIfAbsent(
        type,
        owner ->
            Stream.of(owner.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                // Those that take a class or a function only abbreviate others.
                .filter(
                    method ->
                        Stream.of(method.getParameterTypes())
                            .noneMatch(
                                taken -> taken == Class.class || taken == UnaryOperator.class))
                .sorted(Comparator.comparing(Method::toString))
                .toList());
  }
}
