package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.CallerClassPath;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.word.Words;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The main class of a {@linkplain Step#java(JavaMain) Java step}, and the JVM that runs it. The
 * arguments are the step's.
 *
 * <pre>{@code
 * JavaMain.of(Fit.class)   // with the class path that loaded it
 * JavaMain.of("org.example.Fit").withClassPath("target/classes", "lib/*").withOptions("-ea")
 * }</pre>
 *
 * A scheduler copies the class path to its host when the job is submitted. A script that is only
 * rendered names it as given. The heap and the processor count follow from the job's resources,
 * unless an option sets them.
 */
@AutoValue
public abstract class JavaMain {
  private static final String IDENTIFIER =
      "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";

  /** The first that can be told its processor count. */
  private static final int OLDEST_RELEASE = 8;

  JavaMain() {}

  /** The class's binary name, such as {@code org.example.Outer$Inner}. */
  public abstract String mainClass();

  /**
   * Jars, class folders and {@code FOLDER/*} on the submitter's machine. If this and {@link
   * #nodeClassPath()} are empty, the class path of the submitting JVM is used.
   */
  public abstract List<String> classPath();

  /** Further entries that are on the node or in the image already. They come last. */
  public abstract List<Word> nodeClassPath();

  /** The options of the JVM. */
  public abstract List<Word> options();

  /** The {@code java} to run; if empty, that of the node's {@code JAVA_HOME}, or of its PATH. */
  public abstract Optional<Word> executable();

  /**
   * The oldest Java release that may run the step, such as 17; empty for any. A submission raises
   * it to the release that the main class was compiled for.
   */
  public abstract OptionalInt release();

  /** This class, with the class path and module path that it was loaded from. */
  public static JavaMain of(Class<?> mainClass) {
    Objects.requireNonNull(mainClass, "mainClass");
    return of(mainClass.getName()).withClassPath(CallerClassPath.of(mainClass));
  }

  /** The class of this binary name. */
  public static JavaMain of(String mainClass) {
    Objects.requireNonNull(mainClass, "mainClass");
    if (!mainClass.matches(IDENTIFIER + "(?:\\." + IDENTIFIER + ")*+")
        || mainClass.matches(".*\\.(class|java|jar)")) {
      throw Require.invalid(
          "java.main",
          Report.quote(mainClass) + " is not the name of a class",
          "write it as in org.example.Main, and give jars, options and arguments apart from it");
    }
    return new AutoValue_JavaMain.Builder()
        .mainClass(mainClass)
        .classPath(List.of())
        .nodeClassPath(List.of())
        .options(List.of())
        .build();
  }

  /** The same, with this class path in place of the earlier one. */
  public final JavaMain withClassPath(String... entries) {
    Objects.requireNonNull(entries, "entries");
    return withClassPath(Arrays.asList(entries));
  }

  /**
   * The same, with this class path in place of the earlier one. An item may hold several entries,
   * joined as for {@code java -cp} on this machine.
   */
  public final JavaMain withClassPath(List<String> entries) {
    Objects.requireNonNull(entries, "entries");
    List<String> single =
        entries.stream()
            .flatMap(joined -> Arrays.stream(joined.split(File.pathSeparator, -1)))
            .toList();
    if (single.contains("")) {
      throw Require.invalid(
          "java.classPath", "an entry is empty", "remove it, or write . for the current directory");
    }
    return toBuilder().classPath(single).build();
  }

  /** Like {@link #withNodeClassPath(List)}, for entries that are plain text. */
  public final JavaMain withNodeClassPath(String... entries) {
    Objects.requireNonNull(entries, "entries");
    return withNodeClassPath(Words.texts(entries));
  }

  /** The same, with these entries in place of the earlier ones. They are not copied to the node. */
  public final JavaMain withNodeClassPath(List<Word> entries) {
    Objects.requireNonNull(entries, "entries");
    entries.forEach(entry -> Require.notEmpty("java.nodeClassPath", entry));
    return toBuilder().nodeClassPath(List.copyOf(entries)).build();
  }

  /** Like {@link #withOptions(List)}, for options that are plain text. */
  public final JavaMain withOptions(String... options) {
    Objects.requireNonNull(options, "options");
    return withOptions(Words.texts(options));
  }

  /** The same, with these options of the JVM, one word each, in place of the earlier ones. */
  public final JavaMain withOptions(List<Word> options) {
    Objects.requireNonNull(options, "options");
    return toBuilder().options(List.copyOf(options)).build();
  }

  /** The same, run by this program on the node. */
  public final JavaMain withExecutable(Word program) {
    Objects.requireNonNull(program, "program");
    return toBuilder().executable(Require.notEmpty("java.executable", program)).build();
  }

  /**
   * The same, failing with a clear message on a node whose Java is older than this release, which
   * must be 8 or later.
   */
  public final JavaMain withRelease(int release) {
    return toBuilder().release(Require.atLeast(OLDEST_RELEASE, "java.release", release)).build();
  }

  /** What is set, on one line. Options are only counted, since they may hold passwords. */
  @Override
  public final String toString() {
    return Summary.of("JavaMain")
        .add("mainClass", mainClass())
        .add("classPath", classPath())
        .add("nodeClassPath", nodeClassPath())
        .addUnless("options", options().size(), 0)
        .add("executable", executable())
        .add("release", release())
        .toString();
  }

  abstract Builder toBuilder();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder mainClass(String name);

    abstract Builder classPath(List<String> entries);

    abstract Builder nodeClassPath(List<Word> entries);

    abstract Builder options(List<Word> options);

    abstract Builder executable(Word program);

    abstract Builder release(int release);

    abstract JavaMain build();
  }
}
