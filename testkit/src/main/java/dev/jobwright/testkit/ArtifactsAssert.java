package dev.jobwright.testkit;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;

/** Assertions on {@link Artifacts}. */
public final class ArtifactsAssert extends AbstractAssert<ArtifactsAssert, Artifacts> {
  ArtifactsAssert(Artifacts artifacts) {
    super(artifacts, ArtifactsAssert.class);
  }

  /** The files have exactly these names, in any order. */
  public ArtifactsAssert hasFiles(String... names) {
    Assertions.assertThat(actual.files())
        .as(info.descriptionText())
        .map(Artifact::name)
        .containsExactlyInAnyOrder(names);
    return this;
  }

  /** The main file has each of these whole lines, such as {@code #SBATCH --nodes=2}. */
  public ArtifactsAssert hasLines(String... lines) {
    Assertions.assertThat(actual.main().text().lines()).as(info.descriptionText()).contains(lines);
    return this;
  }

  /** Continues with assertions on the text of the file of this name. */
  public AbstractStringAssert<?> file(String name) {
    Artifact file =
        actual.files().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    failure(
                        "Expected a file %s among %s",
                        name, actual.files().stream().map(Artifact::name).toList()));
    return Assertions.assertThat(file.text());
  }

  /** Continues with assertions on the warnings and notes. */
  public DiagnosticsAssert diagnostics() {
    return new DiagnosticsAssert(actual.warnings());
  }
}
