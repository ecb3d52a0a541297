package dev.jobwright.cli.internal.build;

import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.Site;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.ImageTag;
import dev.jobwright.core.internal.util.Spelling;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "build", description = "Builds a container image from an image file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BuildCommand implements Callable<Integer> {
  private static final List<Engine> TAGGING =
      List.of(Engine.PODMAN, Engine.DOCKER, Engine.PODMAN_HPC);
  private static final List<Engine> WRITING = List.of(Engine.APPTAINER, Engine.SINGULARITY);

  /** Reads an engine as files spell it. */
  static final class EngineName implements ITypeConverter<Engine> {
    @Override
    public Engine convert(String name) {
      Map<String, Engine> engines = new LinkedHashMap<>();
      Stream.of(Engine.values()).forEach(engine -> engines.put(Spelling.of(engine.name()), engine));
      Engine named = engines.get(Spelling.of(name));
      if (named == null) {
        throw new TypeConversionException(
            "expected one of " + String.join(", ", engines.keySet()) + " but was '" + name + "'");
      }
      return named;
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "FILE", description = "The image file.")
  private Path file;

  @Parameters(
      index = "1..*",
      paramLabel = "OPTION",
      description = "Options for the engine. Put them after --.")
  private List<String> options = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      converter = EngineName.class,
      description =
          "The engine to build with: podman, docker, apptainer, singularity, podman-hpc"
              + " or pyxis. By default the site's, or else the first that is installed.")
  private @Nullable Engine chosen;

  @Option(
      names = "--tag",
      paramLabel = "NAME",
      description =
          "The image's tag in Podman or Docker. By default the \"name\" in the image file.")
  private @Nullable String tag;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "The file to write: .sif for Apptainer, or .sqsh for Pyxis. By default NAME.sif"
              + " or NAME.sqsh in the current directory.")
  private @Nullable Path out;

  @Option(
      names = "--context",
      paramLabel = "DIR",
      description =
          "The build context, which steps copy from. By default the image file's directory.")
  private @Nullable Path context;

  @Option(
      names = "--build-arg",
      paramLabel = "NAME=text",
      description = "Sets a build argument. May be repeated.")
  private Map<String, String> arguments = new LinkedHashMap<>();

  @Option(
      names = "--secret",
      paramLabel = "ID=FILE",
      description = "Gives FILE to the run steps that mount the secret ID. May be repeated.")
  private Map<String, Path> secrets = new LinkedHashMap<>();

  @Option(
      names = "--dry-run",
      description = "Checks the image and prints the engine's command, but builds nothing.")
  private boolean dryRun;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    checkCall();
    Site site = input.reportedSite();
    ImageSpec image = input.files().readImage(file);
    Engine engine = engine(site);
    Report report = new Report();
    BuildRequest request = request(report);
    // Rendering reports what the plan finds.
    ImagePlan plan = ImagePlan.of(image, site, new Report());
    ImageBuild build = build(engine, image, plan, site, request);
    Artifacts recipe = build.render(input.templates());
    CommandLine line =
        build.line(
            EngineProcess.temporaryFolder()
                .resolve(EngineProcess.FOLDER_PREFIX + "XXXXXX")
                .resolve(recipe.main().name()));
    build.check(report);
    BuildChecks.check(
        plan, request, new BuildContext(request.context(), !WRITING.contains(engine)), report);
    for (String program : programs(engine)) {
      if (!dryRun && !isOnPath(program)) {
        report.error(
            CoreCode.MISSING_VALUE,
            "--engine",
            program + " is not on the PATH",
            "install it, load its module, or choose another engine");
      }
    }

    Report all = new Report();
    all.addAll(build.warnings(recipe));
    all.addAll(line.warnings());
    all.addAll(ImagePlan.located(image, report).diagnostics());
    all.orThrow().forEach(input::print);
    input.warnOfUnreadParameters();
    if (dryRun) {
      spec.commandLine().getOut().println(line.text());
      build.laterLines().forEach(later -> spec.commandLine().getOut().println(later.text()));
      return 0;
    }
    return EngineProcess.run(build, recipe.main(), spec.commandLine().getErr());
  }

  private void checkCall() {
    List<String> given = spec.commandLine().getParseResult().originalArgs();
    int dashes = given.indexOf("--");
    if (options.size() > (dashes < 0 ? 0 : given.size() - dashes - 1)) {
      throw wrongCall(
          "Unmatched argument '" + options.get(0) + "': put the engine's options after --");
    }
    if ((tag != null && out != null) || (chosen != null && !able().contains(chosen))) {
      throw wrongCall(
          "--tag is for Podman and Docker, and --out for Apptainer and SingularityCE, or with .sqsh"
              + " for Pyxis");
    }
    if (out != null && !out.toString().endsWith(".sif") && !writesSquashfs()) {
      throw wrongCall(
          "--out " + out + " does not end in .sif or .sqsh, by which a job knows such an image");
    }
    if (options.stream()
        .anyMatch(word -> word.matches("(--file|-f)=.*|--file|--sandbox(=true)?"))) {
      throw wrongCall(
          "--file and --sandbox are not passed on: use \"render\", and call the engine");
    }
  }

  private List<Engine> able() {
    if (tag != null) {
      return TAGGING;
    }
    if (out != null) {
      return writesSquashfs() ? List.of(Engine.PYXIS) : WRITING;
    }
    return List.of(Engine.values());
  }

  private boolean writesSquashfs() {
    return String.valueOf(out).endsWith(".sqsh");
  }

  private ImageBuild build(
      Engine engine, ImageSpec image, ImagePlan plan, Site site, BuildRequest request) {
    if (TAGGING.contains(engine)) {
      String name = tag == null ? ImageTag.of(image.name()) : tag;
      return new DockerfileBuild(engine, image, plan, site, request, name);
    }
    if (engine == Engine.PYXIS) {
      Path sqsh = out == null ? Path.of(TextFile.stem(image.name()) + ".sqsh") : out;
      // Enroot looks only in Podman's usual storage.
      Site usual = site.toBuilder().with(ContainerSite.builder().build()).build();
      return new SquashfsBuild(
          new DockerfileBuild(
              Engine.PODMAN, image, plan, usual, request, ImageTag.of(image.name())),
          sqsh.toAbsolutePath());
    }
    Path sif = out == null ? Path.of(TextFile.stem(image.name()) + ".sif") : out;
    return new SifBuild(engine, image, site, request, sif.toAbsolutePath());
  }

  private Engine engine(Site site) {
    if (chosen != null) {
      return chosen;
    }
    List<Engine> able = able();
    return site.extension(ContainerSite.class)
        .flatMap(ContainerSite::engine)
        .filter(able::contains)
        .or(() -> able.stream().filter(BuildCommand::isInstalled).findFirst())
        .or(() -> dryRun ? Optional.of(able.get(0)) : Optional.empty())
        .orElseThrow(
            () ->
                Require.refusal(
                    CoreCode.MISSING_VALUE,
                    "--engine",
                    "none of these is on the PATH: "
                        + String.join(
                            ", ", able.stream().map(each -> programs(each).get(0)).toList()),
                    "install one, or load its module"));
  }

  private BuildRequest request(Report report) {
    Path folder = (context == null ? file.resolveSibling("") : context).toAbsolutePath();
    if (!Files.isDirectory(folder)) {
      throw Require.invalid(
          "--context", folder + " is no folder", "name the folder that the image copies from");
    }
    Map<String, Path> files = new LinkedHashMap<>();
    secrets.forEach((id, path) -> files.put(id, secret(id, path.toAbsolutePath(), report)));
    return new BuildRequest(folder, arguments, files, options);
  }

  private static Path secret(String id, Path path, Report report) {
    if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
      report.error(
          CoreCode.MISSING_VALUE,
          "--secret " + id,
          path + " is no file that you can read",
          "write the secret into a file, and name that");
    } else if (path.toString().matches("(?s).*[,\"\r\n].*")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "--secret " + id,
          "an engine cannot take a path with a comma, a double quote or a line break",
          "name a link to the file");
    }
    return path;
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private static List<String> programs(Engine engine) {
    return engine == Engine.PYXIS
        ? List.of("enroot", "podman")
        : List.of(Spelling.of(engine.name()));
  }

  private static boolean isInstalled(Engine engine) {
    return programs(engine).stream().allMatch(BuildCommand::isOnPath);
  }

  private static boolean isOnPath(String name) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> new File(folder.isEmpty() ? "." : folder, name))
        .anyMatch(program -> program.isFile() && program.canExecute());
  }
}
