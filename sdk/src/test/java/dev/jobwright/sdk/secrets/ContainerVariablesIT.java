package dev.jobwright.sdk.secrets;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.TestBed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A container's variables and secrets arrive unchanged, and not through the engine's arguments. */
class ContainerVariablesIT {
  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @EnumSource(names = {"PODMAN", "DOCKER", "APPTAINER", "SINGULARITY"})
  void anyTextArrivesAndTheEngineSeesNoneOfIt(Engine engine) {
    String program = Spelling.of(engine.name());
    bed.needing(program);
    bed.write(
        program,
        "#!/bin/sh\necho \"$*\" >>arguments; env >>variables\n"
            + "PATH=${PATH#*:} exec "
            + program
            + " \"$@\"\n");
    Map<String, String> env = new LinkedHashMap<>();
    List<String> texts =
        AwkwardText.SAMPLES.stream().filter(text -> !text.contains("\r\n")).toList();
    texts.forEach(text -> env.put("V" + env.size(), text));
    env.put("TWO_LINES", "marked\nmarked\n");
    for (String name : List.of("OWN", "HOME", "LD_PRELOAD", "DOCKER_HOST", "CONTAINERS_CONF")) {
      env.put(name, "/marked");
    }
    env.put("PATH", "/bin:/marked");
    ContainerSpec.Builder container = container(engine).entrypoint("");
    env.forEach(container::env);
    String secret = String.join("|", texts).replace("\r\n", "") + "|hidden";
    bed.write("token", secret);
    env.put("TOKEN", secret);
    String values = env.keySet().stream().map(name -> " \"${" + name + "?}\"").collect(joining());

    String output =
        run(
            JobSpec.builder("job")
                .secret("TOKEN", Secret.fromFile("token"))
                .container(container.build())
                .step(Step.of("sh", "-c", "printf '%s\\0'" + values)));

    assertThat(output.split("\0")).containsExactlyElementsOf(env.values());
    assertThat(bed.read("arguments")).contains("busybox").doesNotContain("marked", "hidden");
    assertThat(bed.read("variables").lines())
        .anyMatch(line -> line.startsWith("HOME="))
        .noneMatch(line -> line.matches("(?!\\w+ENV_)\\w+=.*/marked.*"));
  }

  @ParameterizedTest
  @EnumSource(names = {"PODMAN", "DOCKER"})
  void theContainersOwnValueWinsOverWhatIsPassedIn(Engine engine) {
    bed.needing(Spelling.of(engine.name()));
    bed.write("native.env", "C=native\nD=native\n");
    ContainerSpec container =
        container(engine)
            .passEnv("A", engine == Engine.PODMAN ? "B_*" : "B_2")
            .options("--env-file=native.env")
            .env("A", "own")
            .env("B_1", "own")
            .env("C", "own")
            .build();
    JobSpec.Builder job =
        JobSpec.builder("job")
            .secret("T", Secret.fromEnv("B_2"))
            .container(container)
            .step(Step.of("sh", "-c", "echo $A $B_1 $B_2 $C $D $T"));

    assertThat(run(job)).isEqualTo("own own node own native node\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"APPTAINER", "SINGULARITY"})
  void whatIsPassedInWinsOverTheImage(Engine engine) {
    bed.needing(Spelling.of(engine.name()));
    bed.write("env.sh", "export A=\"${A:-image}\" B_2=\"${B_2:-image}\" C=image ODD=image\n");
    ContainerSpec container =
        container(engine)
            .mount("./env.sh", "/.singularity.d/env/10-docker2singularity.sh")
            .passEnv("A", "B_*", "C", "ODD", "UNSET")
            .env("B_1", "own")
            .build();
    JobSpec.Builder job =
        JobSpec.builder("job")
            .container(container)
            .step(Step.of("sh", "-c", "echo $A $B_1 $B_2 $C $ODD ${UNSET-unset}"));

    assertThat(run(job)).isEqualTo("node own node image $(id)\" unset\n");
  }

  private static ContainerSpec.Builder container(Engine engine) {
    boolean byName = engine == Engine.PODMAN || engine == Engine.DOCKER;
    return ContainerSpec.builder(byName ? "localhost/busybox" : "/opt/images/busybox")
        .engine(engine);
  }

  private String run(JobSpec.Builder job) {
    bed.write("job.sh", Bash.create().script(job.build()).main().text());
    return bed.run("sh", "-c", "PATH=$PWD:$PATH A=node B_1=node B_2=node ODD='$(id)\"' ./job.sh")
        .succeeded();
  }
}
