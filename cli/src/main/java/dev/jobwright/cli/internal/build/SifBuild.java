package dev.jobwright.cli.internal.build;

import dev.jobwright.apptainer.Apptainer;
import dev.jobwright.apptainer.DefinitionFile;
import dev.jobwright.apptainer.internal.image.BuildOptions;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A build by Apptainer or SingularityCE. The engine writes beside the file that is wanted, so an
 * earlier image stays whole for the jobs that run it, and stays in place if the build fails.
 */
final class SifBuild implements ImageBuild {
  private final Engine engine;
  private final ImageSpec image;
  private final Site site;
  private final BuildRequest request;
  private final Path out;
  private final Path unfinished;

  SifBuild(Engine engine, ImageSpec image, Site site, BuildRequest request, Path out) {
    this.engine = engine;
    this.image = image;
    this.site = site;
    this.request = request;
    this.out = out;
    this.unfinished =
        out.resolveSibling("." + EngineProcess.FOLDER_PREFIX + UUID.randomUUID() + ".sif");
  }

  @Override
  public Artifacts render(Templates templates) {
    return DefinitionFile.at(site).withTemplates(templates).render(image);
  }

  @Override
  public void check(Report report) {
    Path folder = out.resolveSibling("");
    if (Files.isDirectory(out) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      report.error(
          CoreCode.INVALID_VALUE,
          "--out",
          "cannot write " + out,
          "name a file in a folder that exists, and that you can write to");
    }
    options(report);
  }

  @Override
  public CommandLine line(Path recipe) {
    ContainerSite containers =
        site.extension(ContainerSite.class)
            .map(ContainerSite::toBuilder)
            .orElseGet(ContainerSite::builder)
            .engine(engine)
            .build();
    return Apptainer.at(site.toBuilder().with(containers).build())
        .build(
            unfinished.toString(), recipe.toString(), options(new Report()).toArray(String[]::new));
  }

  /** A definition copies from the current directory. */
  @Override
  public Path directory() {
    return request.context();
  }

  @Override
  public String finish() throws IOException {
    return Files.move(unfinished, out, StandardCopyOption.ATOMIC_MOVE).toString();
  }

  @Override
  public void discard() throws IOException {
    Files.deleteIfExists(unfinished);
  }

  private List<String> options(Report report) {
    List<String> options = new ArrayList<>();
    if (engine == Engine.SINGULARITY && !"root".equals(System.getProperty("user.name"))) {
      // Apptainer chooses this by itself.
      options.add("--fakeroot");
    }
    if (engine == Engine.APPTAINER && !request.arguments().isEmpty()) {
      // As under the other engines, an argument that nothing reads is no error.
      options.add("--warn-unused-build-args");
    }
    request
        .arguments()
        .forEach((name, value) -> options.add(BuildOptions.argument(name, value, report)));
    request
        .secrets()
        .forEach((id, file) -> options.add(BuildOptions.secret(id, file.toString(), report)));
    options.addAll(request.options());
    return options;
  }
}
