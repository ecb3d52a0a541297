package dev.jobwright.core.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassPathsTest {
  @TempDir static Path built;
  @TempDir Path directory;

  private Path store;
  private ClassPaths classPaths;

  /** A module whose main class prints the resources named by its arguments, and its services. */
  @BeforeAll
  static void compile() throws IOException {
    Path module =
        Files.writeString(
            built.resolve("module-info.java"),
            "module m { uses Runnable; provides Runnable with p.Main; }");
    Path main =
        Files.writeString(
            built.resolve("Main.java"),
            """
            package p;
            public class Main implements Runnable {
              static final long WIDE = 1L << 40;
              public static class Heir extends Main {}
              public static class Plain { private static void main(String[] args) {} }
              public static class Modern { void main() {} }
              public void run() { System.out.print("service "); }
              public static void main(String[] args) throws Exception {
                java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run);
                for (String name : args) {
                  ClassLoader.getSystemResourceAsStream(name).transferTo(System.out);
                }
                System.out.flush();
              }
            }
            """);
    String[] arguments = {
      "-proc:none", "--release", "11", "-d", classes(), module.toString(), main.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @BeforeEach
  void connect() {
    Processes.assumeInstalled("bash");
    store = directory.resolve("host's/.jobwright/jars");
    classPaths = new ClassPaths(Transport.here().in(directory.resolve("host's").toString()));
  }

  @Test
  void noClassIsLostAndNoLaterBuildIsSeen() throws IOException {
    Path live = Files.createDirectories(directory.resolve("live classes"));
    Files.writeString(live.resolve("a"), "1");
    jar("lib/z.jar", "", Map.of("b", "hidden", "c", "3"));
    jar("lib/y.jar", "more/x.jar absent.jar " + live.toUri(), Map.of("b", "2"));
    jar("lib/more/x.jar", "../y.jar", Map.of("d", "4"));
    Path booter = jar("booter.jar", Path.of(classes()).toUri() + " " + live.toUri(), Map.of());
    Path pom = Files.writeString(directory.resolve("a.pom"), "<project/>");

    JobSpec staged = stage("p.Main", booter.toString(), pom.toString(), directory + "/lib/*");
    Files.writeString(live.resolve("a"), "rebuilt");
    Files.writeString(live.resolve("new"), "rebuilt");

    assertThat(run(staged, "a", "b", "c", "d").succeeded()).isEqualTo("service 1234");
    assertThat(run(staged, "new").err()).contains("NullPointerException");
    assertThat(classPaths.stage(staged)).isEqualTo(staged);
  }

  @Test
  void aJarIsSentOnceAndTouchedAfterThat() throws IOException {
    JobSpec first = stage("p.Main", classes());
    Path jar = Path.of(mainOf(first).classPath().get(0));
    Object inode = Files.getAttribute(jar, "unix:ino");
    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));

    Path booter = jar("booter.jar", Path.of(classes()).toUri().toString(), Map.of());

    assertThat(stage("p.Main", booter.toString())).isEqualTo(first);
    assertThat(Files.getAttribute(jar, "unix:ino")).isEqualTo(inode);
    assertThat(Files.getLastModifiedTime(jar).toMillis()).isPositive();
  }

  @Test
  void submittersAtTheSameTimeLeaveOneWholeCopy() {
    List<CompletableFuture<JobSpec>> all = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      all.add(
          CompletableFuture.supplyAsync(
              () -> stage("p.Main", classes()), task -> new Thread(task).start()));
    }
    List<JobSpec> staged = all.stream().map(CompletableFuture::join).distinct().toList();

    assertThat(staged).hasSize(1);
    assertThat(run(staged.get(0)).succeeded()).isEqualTo("service ");
    assertThat(store.toFile().list()).hasSameSizeAs(mainOf(staged.get(0)).classPath());
  }

  @Test
  void jarsThatOnlyTheHostHasAreKnownByName() throws IOException {
    JobSpec staged = stage("p.Main", classes());
    List<String> jars = mainOf(staged).classPath();
    // As from another machine, which has no such files.
    JavaMain afar =
        mainOf(staged).withClassPath(jars.stream().map(path -> "/nowhere" + path).toList());

    assertThat(classPaths.stage(job(afar))).isEqualTo(staged);
    Files.delete(Path.of(jars.get(0)));
    assertThatThrownBy(() -> classPaths.stage(job(afar))).hasMessageContaining("the staged jar");
  }

  @Test
  void theCallersClassPathIsThatOfItsLoader() throws Exception {
    Path extra = jar("extra.jar", "", Map.of("a", "1"));
    URL[] urls = {
      Path.of(classes()).toUri().toURL(),
      extra.toUri().toURL(),
      directory.resolve("none").toUri().toURL()
    };
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls, null)) {
      JobSpec byClass = classPaths.stage(job(JavaMain.of(loader.loadClass("p.Main"))));
      thread.setContextClassLoader(loader);

      assertThat(classPaths.stage(job(JavaMain.of("p.Main")))).isEqualTo(byClass);
      assertThat(run(byClass, "a").succeeded()).isEqualTo("service 1");
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @ParameterizedTest
  @CsvSource({"p.Main, 11", "p.Main$Heir, 11", "p.Main$Modern, 25"})
  void theMainClassDecidesTheRelease(String name, int release) {
    assertThat(mainOf(stage(name, classes())).release()).hasValue(release);
  }

  @ParameterizedTest
  @CsvSource({
    "p.Main$Plain, classes, java.main, has no main method",
    "p.Main.Heir, classes, java.main, p/Main$Heir.class",
    "Main, classes/p, java.main, holds p.Main",
    "p.Main, absent, java.classPath, does not exist on this machine",
    "p.Main, classes/*, java.classPath, matches no jar",
    "p.Main, *.jar, java.classPath, expands no pattern",
    "p.Main, cut.jar, java.classPath, is no whole jar"
  })
  void whatCannotRunIsRefusedBeforeAnythingIsSent(
      String name, String entry, String field, String message) throws IOException {
    Files.writeString(built.resolve("cut.jar"), "PK");
    Workflow workflow =
        Workflow.builder("w")
            .job(job(JavaMain.of(name).withClassPath(built + "/" + entry)))
            .build();

    assertThatThrownBy(() -> classPaths.stage(workflow))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("jobs[0].steps[0]." + field, message);
    assertThat(store).doesNotExist();
  }

  @Test
  void aClassThatOnlyTheNodeHasIsTakenOnTrust() {
    JobSpec job = job(JavaMain.of("a.B").withNodeClassPath("/opt/app/*"));

    assertThat(classPaths.stage(job)).isEqualTo(job);
  }

  @Test
  void aDirectoryWithAColonIsRefused() {
    classPaths = new ClassPaths(Transport.here().in(directory.resolve("12:00").toString()));

    assertThatThrownBy(() -> stage("p.Main", classes())).hasMessageContaining("colon");
  }

  private static String classes() {
    return built.resolve("classes").toString();
  }

  private static JobSpec job(JavaMain main) {
    return JobSpec.builder("job").step(Step.java(main).build()).build();
  }

  private static JavaMain mainOf(JobSpec job) {
    return job.steps().get(0).javaMain().orElseThrow();
  }

  private JobSpec stage(String name, String... classPath) {
    return classPaths.stage(job(JavaMain.of(name).withClassPath(classPath)));
  }

  private Outcome run(JobSpec job, String... args) {
    Step step = job.steps().get(0).toBuilder().args(args).build();
    String script =
        Bash.create().render(job.toBuilder().steps(List.of(step)).build()).main().text();
    Map<String, String> env = Map.of("JAVA_HOME", System.getProperty("java.home"));
    return Processes.run(directory, env, "", List.of("bash", "-c", script));
  }

  private Path jar(String name, String classPath, Map<String, String> files) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (!classPath.isEmpty()) {
      manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    }
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (Map.Entry<String, String> entry : files.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return file;
  }
}
