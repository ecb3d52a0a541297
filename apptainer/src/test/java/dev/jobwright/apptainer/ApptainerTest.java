package dev.jobwright.apptainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApptainerTest {
  private final Apptainer apptainer = Apptainer.create();

  @ParameterizedTest
  @CsvSource({
    "debian:13,docker://debian:13",
    "docker://a.org/b,docker://a.org/b",
    "a:b.sif,./a:b.sif",
    "/box,/box",
    "oras://a.org/b,oras://a.org/b"
  })
  void namesTheImageAsApptainerReadsIt(String given, String written) {
    assertThat(apptainer.exec(ContainerSpec.builder(given).build(), "true").arguments())
        .containsExactly("apptainer", "exec", written, "true");
  }

  @Test
  void usesTheSitesStorageAsItsCache() {
    Site site = Site.builder("s").with(ContainerSite.builder().storage("/local").build()).build();
    assertThat(Apptainer.at(site).pull("quay.io/a:1", "-a.sif").text())
        .isEqualTo(
            "env APPTAINER_CACHEDIR=/local/apptainer apptainer pull ./-a.sif docker://quay.io/a:1");
  }

  @Test
  void buildsWithTheSitesEngine() {
    ContainerSite containers =
        ContainerSite.builder().engine(ContainerSpec.Engine.SINGULARITY).build();
    assertThat(
            Apptainer.at(Site.builder("s").with(containers).build())
                .build("a b.sif", "-a.def", "--fakeroot")
                .text())
        .isEqualTo("singularity build --fakeroot 'a b.sif' ./-a.def");
  }

  @Test
  void saysWhatItCannotDo() {
    ContainerSpec container = ContainerSpec.builder("localhost/a").privileged(true).build();
    assertThat(apptainer.exec(container, "true").warnings())
        .extracting(Diagnostic::field)
        .containsExactlyInAnyOrder("container.image", "container.privileged");
    assertThatThrownBy(
            () -> apptainer.exec(container.toBuilder().device("nvidia.com/gpu=0").build(), "true"))
        .hasMessageContaining("container.devices");
  }
}
