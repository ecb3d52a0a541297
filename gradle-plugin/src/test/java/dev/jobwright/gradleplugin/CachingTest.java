package dev.jobwright.gradleplugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.gradleplugin.UserBuild.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each subproject is named after the one input that changes in it. */
class CachingTest {
  private static final List<String> TASKS = List.of("jobwrightCheck", "jobwrightGenerate");
  private static final List<String> RELOCATABLE =
      List.of(
          "job",
          "nothing",
          "parameter",
          "property",
          "renamed",
          "sheet",
          "site",
          "target",
          "template",
          "used",
          "version");
  private static final String SHELL = "jobwright.targets = ['shell']\n";
  private static final String REUSED = "Configuration cache entry reused.";

  @TempDir Path directory;

  @Test
  void tasksRunAgainExactlyWhenSomethingThatTheyReadChanges() throws Exception {
    UserBuild first = create("first");
    Result fresh = first.gradle("build").succeeded();
    assertRan(fresh, Stream.concat(RELOCATABLE.stream(), Stream.of("basedir")).toList());
    assertThat(output(first, "parameter")).isEqualTo("parameter it's \"$old\"\n");
    assertThat(output(first, "version")).isEqualTo("org.example version 1.10\n");

    Result again = first.gradle("build").succeeded();
    assertThat(again.log()).contains(REUSED);
    assertRan(again, List.of());

    UserBuild moved = create("in another place");
    Result cached = moved.gradle("build").succeeded();
    assertRan(cached, List.of("basedir"));
    for (String task : TASKS) {
      assertThat(cached.projects(task, "FROM-CACHE")).isEqualTo(RELOCATABLE);
    }
    assertThat(output(moved, "job")).isEqualTo("job old\n");
    assertThat(output(moved, "basedir")).isEqualTo(moved.path("basedir").toRealPath() + "\n");
    assertThat(moved.read("template/build/reports/jobwright/jobwrightCheck.txt"))
        .startsWith("templates/sbatch.ftl: warning");

    editFiles(moved);
    editSettings(moved);
  }

  private static void editFiles(UserBuild build) throws Exception {
    build.replace("job/src/main/jobs/a.yaml", "old", "new");
    build.replace("outside/rows.csv", "old", "new");
    build.replace("outside/north.yaml", "old", "new");
    build.replace("template/templates/shell.ftl", "old", "new");
    build.write("used/build/jobwright/shell/job.log", "a job's log");
    for (String project : List.of("renamed", "used")) {
      Path job = build.path(project + "/src/main/jobs/a.yaml");
      Files.move(job, job.resolveSibling("b.yaml"));
    }

    Result edited = build.gradle("build").succeeded();
    assertThat(edited.log()).contains(REUSED);
    assertRan(edited, List.of("job", "renamed", "sheet", "site", "template", "used"));
    assertThat(output(build, "job")).isEqualTo("job new\n");
    assertThat(output(build, "sheet")).isEqualTo("sheet new\n");
    assertThat(output(build, "template")).isEqualTo("new\ntemplate\n");
    assertThat(build.script("site/build/jobwright/north/shell/a.sh")).isEqualTo("site new\n");
    assertThat(build.path("renamed/build/jobwright/shell").toFile().list()).containsOnly("b.sh");
    assertThat(build.path("used/build/jobwright/shell").toFile().list())
        .containsOnly("b.sh", "job.log");
  }

  private static void editSettings(UserBuild build) throws Exception {
    build.replace("parameter/build.gradle", "old", "new");
    build.replace("target/build.gradle", "['shell']", "[]");
    build.replace("version/build.gradle", "1.10", "1.20");
    build.replace("nothing/build.gradle", "1.10", "1.20");

    Result edited = build.gradle("build", "-Pwho=given").succeeded();
    assertRan(edited, List.of("parameter", "property", "target", "version"));
    assertThat(output(build, "parameter")).isEqualTo("parameter it's \"$new\"\n");
    assertThat(output(build, "property")).isEqualTo("property given\n");
    assertThat(output(build, "version")).isEqualTo("org.example version 1.20\n");
    assertThat(build.script("target/build/jobwright/slurm/a.sbatch")).isEqualTo("target\n");
    assertThat(build.path("target/build/jobwright/shell")).doesNotExist();
  }

  private static void assertRan(Result result, List<String> projects) {
    for (String task : TASKS) {
      assertThat(result.outcomes(task)).as(result.log()).hasSize(RELOCATABLE.size() + 1);
      assertThat(result.projects(task, "RAN"))
          .as(result.log())
          .containsExactlyInAnyOrderElementsOf(projects);
    }
  }

  private static String output(UserBuild build, String project) throws Exception {
    return build.script(project + "/build/jobwright/shell/a.sh");
  }

  private UserBuild create(String name) throws IOException {
    UserBuild build = new UserBuild(directory.resolve(name));
    build.write("gradle.properties", build.read("gradle.properties") + "\nwho=default\n");
    add(build, "nothing", "version = '1.10'", "command: [echo, nothing]");
    add(build, "job", "", "command: [echo, job, old]");
    add(build, "renamed", "", "command: [echo, renamed]");
    add(build, "used", "", "command: [echo, used]");
    add(build, "target", "", "command: [echo, target]");
    add(build, "basedir", "", "command: [echo, '${project.basedir}']");
    add(build, "property", "", "command: [echo, property, '${project.properties.who}']");
    add(
        build,
        "version",
        "group = 'org.example'; version = '1.10'",
        "command: [echo, '${project.groupId}', '${project.artifactId}', '${project.version}']");
    add(
        build,
        "parameter",
        "jobwright.parameters.put('text', '''it's \"$old\"''')",
        "command: [echo, parameter, '${params.text}']");

    build.write("outside/rows.csv", "id\nold\n");
    add(
        build,
        "sheet",
        "",
        "rows: {from: ../../../../outside/rows.csv}\ncommand: [echo, sheet, '${row.id}']");

    build.write("outside/north.yaml", "kind: site\nsetup: [{shell: export SITE=old}]");
    add(
        build,
        "site",
        "jobwright.sites.from('../outside/north.yaml')",
        "command: [echo, site, '${SITE}']");

    build.write("template/templates/sbatch.ftl", "No template has this name.");
    build.write(
        "template/templates/shell.ftl",
        """
        #!${interpreter}
        ${prologue}
        echo old
        ${setup}
        <#list steps as step>
        ${step.code}
        </#list>
        ${epilogue}
        """);
    add(build, "template", "jobwright.templates = file('templates')", "command: [echo, template]");
    return build;
  }

  private static void add(UserBuild build, String project, String script, String job)
      throws IOException {
    build.project(project, SHELL + script);
    build.write(project + "/src/main/jobs/a.yaml", job);
  }
}
