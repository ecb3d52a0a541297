package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.CMakeBuild;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Language;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.image.Source;
import dev.jobwright.core.image.SourceBuild;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Real Podman builds source code with the blocks, and derives a runtime stage from them. */
class RuntimeStageIT {
  private static final String NOTE = "it's \"$HOME\" `id` #1";

  private final ImageBuilder podman = ImageBuilder.withPackages();

  @Test
  void theRuntimeStageRunsWhatTheBlocksBuiltOrNamesTheLibraryThatItLacks() throws IOException {
    String commit = prepareSources();
    ImageSpec.Builder tools =
        ImageSpec.builder("squeeze", ImageBuilder.DEBIAN)
            .step(Copy.of("answer", "/mirror"))
            .step(BuildingBlock.compilers(Language.C))
            .step(
                Packages.of(
                    "cmake", "g++", "git", "ca-certificates", "libyaml-dev", "python3-six", "dc"))
            .step(BuildingBlock.timeZone("Asia/Tokyo"));
    Source answer = Source.git("file:///mirror", commit);
    String link = "gcc -shared -fPIC -o \"$PREFIX/lib/libanswer.so\" answer.c";
    ImageSpec whole =
        tools
            .step(BuildingBlock.git("file:///mirror", commit, "/srv/answer"))
            .step(SourceBuild.of(answer, link).withPrefix("/opt/answer"))
            .step(
                CMakeBuild.of(Source.of("squeeze"))
                    .withDirectory("cmake")
                    .withOptions("-DNOTE=" + NOTE))
            .step(Pip.of(podman.packWheel()).withOptions("--no-index"))
            .step(BuildingBlock.nonRootUser("runner"))
            .step(Instruction.env("WHERE", Word.env("TZ").append(" 'time'")))
            .step(Instruction.workdir("/home/runner"))
            .step(
                Instruction.run(
                    "mkdir -m 750 out",
                    "printf '#!/usr/bin/env dc\\n6 7*p\\n' >out/script",
                    "chmod +x out/script"))
            .step(Instruction.cmd("squeeze"))
            .runtime(
                RuntimeStage.of(ImageBuilder.DEBIAN)
                    .withKeep("/srv/answer/answer.c", "/home/runner/out"))
            .build();
    assertThat(Dockerfile.create().check(whole)).isEmpty();
    podman.build(whole).succeeded();

    assertThat(podman.run(whole)).isEqualTo("42 with libyaml 0\n");
    assertThat(podman.run(whole, "cat", "/usr/local/share/note")).isEqualTo(NOTE);
    assertThat(podman.run(whole, "python", "-m", "greet")).isEqualTo("hello\n");
    assertThat(podman.run(whole, "python", "-c", "import six; print(six.PY3)")).isEqualTo("True\n");
    assertThat(podman.run(whole, "out/script")).isEqualTo("42\n");
    assertThat(podman.run(whole, "stat", "-c", "%U %a", ".", "out", "out/script").lines())
        .containsExactly("runner 755", "runner 750", "runner 755");
    String look =
        """
        id -un; pwd; echo "$WHERE"; date -d @0 +%z; ls -A /srv/answer /tmp | tr '\\n' ' '; echo; cat /srv/answer/*
        for tool in gcc cmake git make; do command -v $tool; done; test ! -e /usr/include/yaml.h
        """;
    assertThat(podman.run(whole, "sh", "-c", look).lines())
        .containsExactly(
            "runner",
            "/home/runner",
            "Asia/Tokyo 'time'",
            "+0900",
            "/srv/answer: answer.c  /tmp: ",
            "int answer(void) { return 42; }");

    // The library now lies where no block says, and no package holds it.
    ImageSpec lacking =
        whole.toBuilder()
            .name("lacking")
            .step(Instruction.user("root"))
            .step(Instruction.run("ln -s /mirror/answer.c /usr/local/share/link"))
            .step(
                Instruction.run("mv /opt/answer/lib/libanswer.so /usr/lib", "ldconfig", "squeeze"))
            .build();
    Outcome refused = podman.build(lacking);
    assertThat(refused.status()).isNotZero();
    assertThat(refused.err())
        .contains(
            "runtime: /usr/local/bin/squeeze cannot be linked: libanswer.so => not found",
            "runtime: /usr/local/share/link is a missing interpreter, or a link to nothing");
  }

  /** Returns a commit that is not the repository's latest. */
  private String prepareSources() {
    String script =
        """
        cp -r "$0/answer" "$0/squeeze" .
        cd answer && git init -q && git add .
        commit() { git -c user.name=test -c user.email=test@localhost commit -qam "$1"; }
        commit Start && git rev-parse HEAD
        sed -i s/42/43/ answer.c && commit Spoil
        """;
    String fixtures = ImageBuilder.fixtures().toString();
    return Processes.run(podman.folder(), "sh", "-ec", script, fixtures).succeeded().strip();
  }
}
