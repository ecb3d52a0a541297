package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.sdk.SpecFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MountsAndPlatformsTest {
  private static final String BASE = "from: docker.io/library/debian:12\n";
  private static final String MOUNTED = "{run: {code: make, cache: /h/me/c, secrets: {t: /run/t}}}";

  private static ImageSpec read(String yaml) {
    return SpecFiles.create().parseImage("image.yaml", "kind: image\n" + yaml);
  }

  private static String text(String yaml) {
    return Dockerfile.create().render(read(yaml)).main().text();
  }

  private static List<String> findings(String yaml) {
    return Report.of(() -> Dockerfile.create().check(read(yaml))).stream()
        .map(found -> found.severity() + " " + found.field() + " " + found.code())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "steps: [" + MOUNTED + "]",
        "steps: [run: {code: ['a ${B}', \"c\\nd\"], cache: [/a, /b], secrets: {x.y: /x, z: /z}}]",
        "steps: [run: {code: plain}]",
        "platform: linux/arm/v7",
        "stages: [{name: a, from: localhost/a, platform: linux/arm64}]"
      })
  void aFileReadsBackEqual(String yaml) {
    ImageSpec image = read(BASE + yaml);
    assertThat(image).isNotEqualTo(read(BASE));
    assertThat(SpecFiles.create().parseImage("image.yaml", SpecFiles.toYaml(image)))
        .isEqualTo(image);
  }

  @Test
  void rootsMountsNeedNoOwner() {
    assertThat(text(BASE + "steps: [" + MOUNTED + "]"))
        .endsWith(
            """

            RUN --mount=type=cache,target=/h/me/c \\
                --mount=type=secret,id=t,target=/run/t,required=true \\
                make
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        BASE + "steps: [user: '77:5', " + MOUNTED + "]",
        BASE + "steps: [nonRootUser: {name: me, uid: 77}, " + MOUNTED + "]",
        "from: a\nstages: [{name: a, from: debian, steps: [nonRootUser: {name: me, uid: 77}]}]\n"
            + "steps: [user: root, user: 'me:users', "
            + MOUNTED
            + "]"
      })
  void aUsersMountsAreItsOwn(String yaml) {
    assertThat(text(yaml))
        .contains(
            "mkdir -p /h/me ", "target=/h/me/c,id=77-h-me-c,uid=77 ", "required=true,uid=77 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "steps: [user: me, " + MOUNTED + "] | steps[1].run unsupported",
        "steps: [nonRootUser: me, " + MOUNTED + "] | steps[1].run unsupported",
        "steps: [run: {code: a, cache: /a, secrets: {t: /a}}] | conflict",
        "steps: [run: {code: a, cache: relative}] | invalid-value",
        "steps: [run: {code: a, cache: '/a,ro'}] | invalid-value",
        "steps: [run: {code: a, secrets: {'a,b': /a}}] | invalid-value",
        "platform: arm64 | platform invalid-value"
      })
  void whatWouldNotWorkIsRefused(String yaml, String finding) {
    assertThat(findings(BASE + yaml)).singleElement().asString().endsWith(finding);
  }

  @Test
  void aStageCannotChangeThePlatformOfTheOneThatItContinues() {
    String stages =
        """
        from: b
        stages: [{name: a, from: localhost/a, platform: linux/arm64}, {name: b, from: a}]
        """;
    assertThat(text(stages + "platform: linux/arm64"))
        .contains("FROM --platform=linux/arm64 localhost/a AS a\n");
    assertThat(findings(stages + "platform: linux/amd64"))
        .containsExactly("ERROR platform conflict");
  }

  @Test
  void dockerIgnoresThePlatformOfAnImageFromScratch() {
    assertThat(findings("from: scratch\nplatform: linux/arm64"))
        .containsExactly("WARNING platform ignored");
  }
}
