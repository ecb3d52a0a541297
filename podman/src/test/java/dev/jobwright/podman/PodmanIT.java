package dev.jobwright.podman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Bash;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.AwkwardContainer;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PodmanIT {
  private static final String IMAGE = "localhost/busybox";
  private final Podman podman = Podman.create();
  private final TestBed bed = TestBed.open();

  @Test
  void anyTextArrives() {
    ContainerSpec.Builder container = ContainerSpec.builder(IMAGE);
    List<String> outside = new ArrayList<>(List.of("env"));
    AwkwardContainer.env()
        .forEach(
            (name, value) -> {
              if (value.contains("\r\n")) {
                assertThatThrownBy(
                        () -> podman.run(ContainerSpec.builder(IMAGE).env(name, value).build()))
                    .hasMessageContaining("container.env." + name);
                container.passEnv(name);
                outside.add(name + "=" + value);
              } else {
                container.env(name, value);
              }
            });
    outside.add("bash");
    AwkwardContainer.mounts(bed).forEach(container::mount);
    CommandLine line =
        podman.run(container.build(), AwkwardContainer.command().toArray(String[]::new));
    AwkwardContainer.assertArrived(bed.run(line.text(), outside).succeeded());
  }

  @Test
  void settingsTakeEffect() {
    bed.write("data", "kept");
    ContainerSpec container =
        ContainerSpec.builder(IMAGE)
            .mount(Mount.of("data", "/data").asReadOnly())
            .workdir("/bin")
            .user(ContainerSpec.User.SELF)
            .uts(ContainerSpec.Namespace.HOST)
            .network("none")
            .device("/dev/nvidia1")
            .passEnv("LAN*")
            .entrypoint("sh")
            .build();
    String code =
        "echo lost >/data; echo $(cat /data; echo; pwd; id -u; hostname; ls /dev/nvidia*) $LANG";
    assertThat(run(podman.run(container, "-c", code)))
        .isEqualTo(
            "kept /bin "
                + bed.run("id", "-u").succeeded().strip()
                + " head /dev/nvidia1 C.UTF-8\n");
  }

  @Test
  void pullsBuildsListsStartsEntersAndStopsInItsOwnStorage() {
    Word storage = Word.text("/tmp/" + bed.directory().getFileName());
    Podman local =
        Podman.at(Site.builder("s").with(ContainerSite.builder().storage(storage).build()).build());
    assertThat(run(local.images())).doesNotContain(IMAGE);
    run(local.pull("docker-archive:/tmp/busybox.tar"));
    bed.run("mkdir", "-m", "777", "./-context").succeeded();
    bed.write("-context/Dockerfile", "FROM " + IMAGE + "\nARG WORD\nENV WORD=$WORD\n");
    run(local.build("localhost/built:1", "-context", "--build-arg=WORD=two words"));
    assertThat(run(local.images())).contains("localhost/built");

    run(local.start("sleeper", ContainerSpec.builder("localhost/built:1").build(), "sleep", "600"));
    assertThat(run(local.exec("sleeper", "sh", "-c", "echo $WORD; tty || true")))
        .isEqualTo("two words\nnot a tty\n");
    assertThat(
            bed.runInTerminal(local.asInteractive().exec("sleeper", "tty").text(), "").succeeded())
        .contains("/dev/pts/");
    run(local.stop("sleeper", Duration.ZERO));
    assertThat(bed.run(local.exec("sleeper", "true").text(), List.of("bash")).status()).isNotZero();
  }

  @Test
  void runsAFolderWithoutChangingIt() {
    bed.needing("/opt/images/busybox").run("cp", "-r", "/opt/images/busybox", "a box").succeeded();
    assertThat(
            run(
                podman.run(
                    ContainerSpec.builder("./a box").build(), "sh", "-c", "echo new >/f; cat /f")))
        .isEqualTo("new\n");
    assertThat(bed.directory().resolve("a box/f")).doesNotExist();
  }

  @Test
  void aUsersTemplateAddsAnyTextAsAnOption() {
    List<String> texts = AwkwardText.SAMPLES.stream().filter(text -> !text.contains("\r")).toList();
    Templates templates = Templates.standard();
    StringBuilder options = new StringBuilder();
    StringBuilder variables = new StringBuilder();
    for (int i = 0; i < texts.size(); i++) {
      templates = templates.withParameter("p" + i, texts.get(i));
      options.append(" \\\n  --env V" + i + "=${params.p" + i + "}");
      variables.append(" \"$V" + i + "\"");
    }
    String template =
        "echo before >ran-before\n"
            + PodmanTemplateTest.STANDARD.replace(" run --rm", " run" + options + " --rm");
    JobSpec job =
        JobSpec.builder("labelled")
            .container(ContainerSpec.builder(IMAGE).build())
            .step(Step.of("sh", "-c", "cat ran-before; printf '%s\\0'" + variables))
            .build();

    String script =
        Bash.create()
            .withTemplates(templates.with(Templates.Output.PODMAN, template))
            .script(job)
            .main()
            .text();

    assertThat(bed.run(bed.write("job.sh", script).toString()).succeeded())
        .isEqualTo("before\n" + String.join("\0", texts) + "\0");
  }

  private String run(CommandLine line) {
    return bed.run(line.text(), List.of("bash")).succeeded();
  }
}
