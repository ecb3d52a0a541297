package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.core.image.Conda;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/**
 * Real Podman and micromamba install from conda-forge. Only the download of micromamba is a
 * stand-in.
 */
class CondaBlockIT {
  private final ImageBuilder podman = ImageBuilder.withPackages();

  @Test
  void aFileAListAndPipShareOneEnvironmentThatReachesTheRuntimeStage() throws IOException {
    Processes.assumeInstalled("micromamba");
    String version = Processes.run(podman.folder(), "micromamba", "--version").succeeded().strip();
    assumeTrue(version.equals("2.9.0"), "needs the micromamba whose checksum is built in");
    String prepare =
        """
        cp "$(command -v micromamba)" micromamba
        cp /etc/ssl/certs/ca-certificates.crt trusted.crt
        printf '#!/bin/sh\\ncp /stand-in/"${4##*/}" "$3"\\n' >wget
        printf 'name: other\\nchannels: [conda-forge]\\ndependencies: [python=3.12, pip]\\n' >'my env.yml'
        """;
    Processes.run(podman.folder(), "sh", "-ec", prepare).succeeded();
    ImageSpec.Builder base =
        ImageSpec.builder("conda", ImageBuilder.DEBIAN)
            .step(Packages.of("ca-certificates", "wget"))
            .step(Copy.of("wget", "/usr/bin/wget").withMode("755"))
            .step(Copy.of("micromamba", "/stand-in/micromamba-linux-64"))
            // The image must trust what this machine does, such as a proxy.
            .step(Copy.of("trusted.crt", "/etc/ssl/certs/ca-certificates.crt"));
    ImageSpec image =
        base.build().toBuilder()
            .step(Conda.of("jq>=1.6").withFile("my env.yml"))
            .step(Pip.of(podman.packWheel()).withOptions("--no-index"))
            .runtime(RuntimeStage.of(ImageBuilder.DEBIAN).withKeep())
            .build();
    podman.build(image).succeeded();

    String look =
        "command -v python; python -m greet; python -V | cut -c-11; jq -n 6*7; ls -A /tmp";
    assertThat(podman.run(image, "sh", "-ec", look).lines())
        .containsExactly("/usr/local/conda/bin/python", "hello", "Python 3.12", "42");

    Outcome tampered =
        podman.build(
            base.name("tampered")
                .step(Copy.of("wget", "/stand-in/micromamba-linux-64"))
                .step(Conda.of("jq"))
                .build());
    assertThat(tampered.status()).isNotZero();
    assertThat(tampered.err().lines())
        .anyMatch(line -> line.startsWith("conda: the checksum is wrong"));
  }
}
