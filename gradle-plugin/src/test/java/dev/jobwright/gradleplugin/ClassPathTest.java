package dev.jobwright.gradleplugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.gradleplugin.UserBuild.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  private static final String JAVA = "apply plugin: 'java'\njobwright.targets = ['shell']\n";
  private static final String JOB = "java: {main: app.Greet, args: [\"it's here\"]}";
  private static final String GREETING = "it's here from the library\n";

  @TempDir Path directory;

  @Test
  void onlyGeneratingAJavaStepBuildsTheProject() throws Exception {
    UserBuild build = new UserBuild(directory.resolve("a build"));
    build.project("library", JAVA);
    build.write("library/src/main/resources/origin.txt", "from the library");
    application(build, "app", "");
    build.write("app/src/main/jobs/greet.yaml", JOB);
    application(build, "later", "");
    build.write("later/src/main/jobs/greet.yaml", "command: [hostname]");
    application(
        build,
        "copied",
        """
        def copy = tasks.register('copyJobs', Sync) { from 'jobs'; into layout.buildDirectory.dir('jobs') }
        jobwright.sourceDirectory = layout.dir(copy.map { it.destinationDir })
        """);
    build.write("copied/jobs/greet.yaml", JOB);
    build.project("plain", JAVA + "dependencies { implementation 'org.example:absent:1' }");
    build.write("plain/src/main/jobs/a.yaml", "command: [hostname]");
    build.project("broken", JAVA + "dependencies { implementation 'org.example:absent:1' }");
    build.write("broken/src/main/jobs/a.yaml", JOB);
    String[] tasks = {"jobwrightCheck", "jobwrightGenerate", "-x", ":broken:jobwrightGenerate"};

    Result first = build.gradle(tasks).succeeded();
    assertThat(first.outcomes("compileJava")).containsOnlyKeys("app", "copied", "library");
    assertThat(first.outcomes("jobwrightCheck")).containsEntry("broken", "RAN");
    assertThat(build.script("app/build/jobwright/shell/greet.sh")).isEqualTo(GREETING);
    assertThat(build.script("copied/build/jobwright/shell/greet.sh")).isEqualTo(GREETING);

    build.replace("library/src/main/resources/origin.txt", "the library", "its next version");
    Result second = build.gradle(tasks).succeeded();
    assertThat(second.log()).contains("Configuration cache entry reused.");
    assertThat(second.outcomes("jobwrightGenerate")).containsEntry("app", "UP-TO-DATE");
    assertThat(build.script("app/build/jobwright/shell/greet.sh")).endsWith("its next version\n");

    // Nothing but a job file changes, and yet there is more to compile.
    build.write("later/src/main/jobs/greet.yaml", JOB);
    build.gradle(tasks).succeeded();
    assertThat(build.script("later/build/jobwright/shell/greet.sh")).endsWith("its next version\n");
  }

  private static void application(UserBuild build, String name, String script) throws IOException {
    build.project(name, JAVA + "dependencies { runtimeOnly project(':library') }\n" + script);
    build.write(
        name + "/src/main/java/app/Greet.java",
        """
        package app;

        public class Greet {
          public static void main(String[] args) throws Exception {
            byte[] origin = Greet.class.getResourceAsStream("/origin.txt").readAllBytes();
            System.out.println(args[0] + " " + new String(origin));
          }
        }
        """);
  }
}
