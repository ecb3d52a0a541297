package dev.jobwright.sdk.internal.format.image;

import dev.jobwright.apptainer.DefinitionFile;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.internal.image.ImageValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;
import java.util.Map;

/** The keys of an image. */
public final class ImageFormat {
  private static final Codec<List<ImageStep>> STEPS =
      Codecs.list(ImageStepFormat.STEP).map(read -> read, ImageFormat::writable);

  private static final Codec<RuntimeStage> RUNTIME =
      Mapping.from(RuntimeStage.of("debian"))
          .required(
              "from",
              "Start from this image or earlier stage.",
              Codecs.WORD,
              RuntimeStage::from,
              (none, from) -> RuntimeStage.of(from))
          .key(
              "packageManager",
              "Install packages with this tool. The default follows from the name in `from`,"
                  + " or else is the build's.",
              Codecs.choice(PackageManager.class),
              RuntimeStage::packageManager,
              RuntimeStage::withPackageManager)
          .key(
              "keep",
              "Also copy these files and directories from the build.",
              Codecs.oneOrMore(Codecs.TEXT),
              RuntimeStage::keep,
              (stage, paths) -> stage.withKeep(paths.toArray(String[]::new)))
          .each(
              "steps",
              "Run these steps at the end of the stage, as root.",
              STEPS,
              RuntimeStage::steps,
              RuntimeStage::withStep);

  private static final Codec<ImageSpec> STAGE = stage(true);

  private static final Codec<ImageSpec> IMAGE =
      stage(false)
          .each(
              "stages",
              "Build these stages first, so that the image can copy from them or start from"
                  + " them.",
              Codecs.list(STAGE),
              ImageSpec::stages,
              ImageSpec.Builder::stage)
          .and(ImageFormat::steps);

  public static final FileFormat<ImageSpec> FORMAT =
      new FileFormat<>(
          ImageSpec.class,
          IMAGE,
          (image, origin) -> ImageValue.of(image).at(origin),
          () ->
              Map.of(
                  "dockerfile",
                  (image, site, templates) ->
                      Dockerfile.at(site).withTemplates(templates).render(image),
                  "apptainer",
                  (image, site, templates) ->
                      DefinitionFile.at(site).withTemplates(templates).render(image)));

  private ImageFormat() {}

  private static Mapping<ImageSpec, ImageSpec.Builder> stage(boolean withSteps) {
    Mapping<ImageSpec, ImageSpec.Builder> keys =
        Mapping.of(() -> ImageSpec.builder("image", "debian"), ImageSpec.Builder::build)
            .required(
                "name",
                "Tag the image, or name the stage. An image's default is the file's name.",
                Codecs.TEXT,
                ImageSpec::name,
                ImageSpec.Builder::name)
            .required(
                "from",
                "Start from this image or earlier stage.",
                Codecs.WORD,
                ImageSpec::from,
                ImageSpec.Builder::from)
            .key(
                "packageManager",
                "Install packages with this tool. The default follows from the name in `from`.",
                Codecs.choice(PackageManager.class),
                ImageSpec::packageManager,
                ImageSpec.Builder::packageManager)
            .key(
                "platform",
                "Build for this platform, such as `linux/arm64`. The default is the builder's.",
                Codecs.TEXT,
                ImageSpec::platform,
                ImageSpec.Builder::platform)
            .entries(
                "args",
                "Declare these build arguments, with their defaults, for every `from` and every"
                    + " stage.",
                Codecs.variables(Codecs.TEXT),
                ImageSpec::args,
                ImageSpec.Builder::arg);
    return withSteps ? steps(keys) : keys;
  }

  private static Mapping<ImageSpec, ImageSpec.Builder> steps(
      Mapping<ImageSpec, ImageSpec.Builder> keys) {
    return keys.each(
            "steps",
            "Apply these instructions and building blocks in order.",
            STEPS,
            ImageSpec::steps,
            ImageSpec.Builder::step)
        .key(
            "runtime",
            "End with a smaller stage that holds only what the programs need to run.",
            RUNTIME,
            ImageSpec::runtime,
            ImageSpec.Builder::runtime);
  }

  /** Throws for a step that has no key, since a file without it would describe another image. */
  private static List<ImageStep> writable(List<ImageStep> steps) {
    for (ImageStep step : steps) {
      if (Codecs.entries(ImageStepFormat.STEP.write(step)).isEmpty()) {
        throw Require.refusal(
            CoreCode.UNSUPPORTED,
            "steps[" + steps.indexOf(step) + "]",
            "a file has no key for a building block of your own",
            "add the block's steps in its place, or render the image from Java");
      }
    }
    return steps;
  }
}
