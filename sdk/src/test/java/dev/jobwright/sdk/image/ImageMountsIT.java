package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Run;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.testsupport.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Caches, secrets and platforms, as the cluster's rootless Podman builds them. */
class ImageMountsIT {
  private final ImageBuilder builder = engine();

  /** Caches outlive a test, so each has its own. */
  private final String unique = builder.folder().getFileName().toString();

  private final String secret = UUID.randomUUID().toString();

  ImageBuilder engine() {
    return ImageBuilder.rootless();
  }

  /** The second build differs, so that no layer stands in for the cache. */
  @ParameterizedTest
  @CsvSource({"root, false", "root, true", "4321:4321, true"})
  void aCacheLastsAndASecretIsSeenAndTheImageKeepsNeither(String user, boolean json)
      throws IOException {
    String cache = "/home/me/.cache/" + unique;
    Function<String, ImageSpec> image =
        word ->
            withUser(user)
                .step(
                    Run.of(
                            "echo " + word + " >>" + cache + "/n" + (json ? "\ntrue" : ""),
                            "cat " + cache + "/n >/home/me/.cache/seen",
                            "wc -c </home/me/.config/token >>/home/me/.cache/seen")
                        .withCache(cache)
                        .withCache(cache + "-other")
                        .withSecret("token", "/home/me/.config/token"))
                .build();
    ImageSpec second = image.apply("second");
    assertThat(Dockerfile.create().render(second).main().text().contains("    [\"/bin/sh\""))
        .isEqualTo(json);

    builder.build(image.apply(unique + "-1"), secretOption()).succeeded();
    builder.build(second, secretOption()).succeeded();

    // Podman 5.4 leaves an empty file where the secret was.
    assertThat(
            builder.run(
                second, "sh", "-c", "find /home/me -type f -size +0; cat /home/me/.cache/seen"))
        .isEqualTo("/home/me/.cache/seen\n" + unique + "-1\nsecond\n36\n");
    // Only a layer holds the first build's word, so the search does see into them.
    assertThat(builder.savedWords(second, unique + "-1", secret)).containsExactly(unique + "-1");
  }

  @Test
  void aUserWhoIsKnownOnlyByNameReadsASecret() throws IOException {
    ImageSpec image =
        withUser("me")
            .step(
                Run.of("echo $(id -u) $(wc -c </run/t) >/home/me/n").withSecret("token", "/run/t"))
            .build();
    builder.build(image, secretOption()).succeeded();
    assertThat(builder.run(image, "cat", "/home/me/n")).isEqualTo("4321 36\n");
  }

  @Test
  void aMissingSecretFailsTheBuild() throws IOException {
    Outcome build =
        builder.build(
            ImageSpec.builder("mounts", builder.base())
                .step(Run.of("true " + unique).withSecret("token", "/run/t"))
                .build());
    assertThat(build.status()).isNotZero();
    assertThat(build.err()).containsPattern("secret.*(token|required)");
  }

  /** Podman refuses a base of another platform, and Docker warns of it. */
  @Test
  void aWrongPlatformIsNoticed() throws IOException {
    // Docker asks a registry for a platform that it lacks, so it gets the test bed's own.
    String base = builder.isDocker() ? "localhost:5000/busybox" : builder.base();
    ImageSpec.Builder image = ImageSpec.builder("platform", base).step(Instruction.workdir("/w"));
    ImageSpec plain = image.build();
    builder.build(plain).succeeded();
    String own = builder.inspect(plain, "{{.Os}}/{{.Architecture}}");
    builder.build(image.platform(own).build()).succeeded();

    Outcome wrong = builder.build(image.platform("linux/s390x").build());

    assertThat(wrong.err())
        .contains(builder.isDocker() ? "expected \"linux/s390x\"" : "image not known");
  }

  private ImageSpec.Builder withUser(String user) {
    return ImageSpec.builder("mounts", builder.base())
        .step(
            Instruction.run(
                "mkdir -p /etc /home/me",
                "chown 4321 /home/me",
                "printf 'root:x:0:0::/:/bin/sh\\nme:x:4321:4321::/home/me:/bin/sh\\n' >/etc/passwd",
                "touch /etc/group"))
        .step(Instruction.user(user));
  }

  private String secretOption() throws IOException {
    return "--secret=id=token,src=" + Files.writeString(builder.folder().resolve("token"), secret);
  }
}
