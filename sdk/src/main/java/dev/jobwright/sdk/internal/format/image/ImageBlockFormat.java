package dev.jobwright.sdk.internal.format.image;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Autotools;
import dev.jobwright.core.image.OsuBenchmarks;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Spack;
import dev.jobwright.core.internal.image.EntrypointBlock;
import dev.jobwright.core.internal.image.MpiBlock;
import dev.jobwright.core.internal.image.TimeZoneBlock;
import dev.jobwright.core.internal.image.UserBlock;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.sdk.internal.format.common.CommandFormat;
import dev.jobwright.sdk.internal.format.common.SetupFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.wi4mpi.Wi4mpiImage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The keys of an image's packages and building blocks. */
final class ImageBlockFormat {
  /** Names in a list, or in one text with blanks or commas between them. */
  private static final Codec<List<String>> PACKAGE_NAMES =
      Codecs.oneOrMore(Codecs.TEXT)
          .map(
              texts ->
                  texts.stream()
                      .flatMap(text -> Pattern.compile("[\\s,]+").splitAsStream(text.strip()))
                      .toList(),
              names -> names);

  private static final Codec<List<String>> TEXTS = Codecs.oneOrMore(Codecs.TEXT);

  /** Arguments in a list, or in one text that is split as a shell would. */
  static final Codec<List<String>> ARGUMENTS =
      CommandFormat.WORDS.map(
          words -> words.stream().map(ImageBlockFormat::fixed).toList(), Words::texts);

  private static final Codec<Packages> PACKAGES =
      Mapping.from(Packages.of())
          .defaulted(
              "names",
              "Install these packages with any package manager.",
              PACKAGE_NAMES,
              Packages::names,
              (none, names) -> Packages.of(names.toArray(String[]::new)))
          .and(packagesOf(PackageManager.APT))
          .and(packagesOf(PackageManager.DNF))
          .and(packagesOf(PackageManager.MICRODNF))
          .and(packagesOf(PackageManager.YUM))
          .shorthand("names");

  private static final Codec<UserBlock> USER =
      Mapping.from(new UserBlock("user", OptionalInt.empty()))
          .required(
              "name",
              "Give the user this name.",
              Codecs.TEXT,
              UserBlock::name,
              (user, name) -> new UserBlock(name, user.uid()))
          .count(
              "uid",
              "Give the user this numeric ID.",
              UserBlock::uid,
              (user, uid) -> new UserBlock(user.name(), OptionalInt.of(uid)))
          .shorthand("name");

  private static final Codec<Autotools> AUTOTOOLS =
      Mapping.from(Autotools.of("source.tar"))
          .required(
              "source",
              "Build this archive: a URL, or a file in the build context.",
              Codecs.TEXT,
              Autotools::source,
              (placeholder, source) -> Autotools.of(source))
          .key(
              "sha256",
              "Verify the archive against this checksum.",
              Codecs.TEXT,
              Autotools::sha256,
              Autotools::withSha256)
          .defaulted(
              "prefix",
              "Install under this prefix. The default is `/usr/local`.",
              Codecs.TEXT,
              Autotools::prefix,
              Autotools::withPrefix)
          .defaulted(
              "configure",
              "Pass these extra arguments to `configure`.",
              ARGUMENTS,
              Autotools::configure,
              (build, all) -> build.withConfigure(all.toArray(String[]::new)))
          .alias("url", "source")
          .shorthand("source");

  private static final Codec<OsuBenchmarks> OSU =
      Mapping.from(OsuBenchmarks.of("0.0"))
          .required(
              "version",
              "Build this release.",
              Codecs.TEXT,
              OsuBenchmarks::version,
              (placeholder, version) -> OsuBenchmarks.of(version))
          .key(
              "source",
              "Take the archive from this URL, or this file in the build context. The default"
                  + " is the project's download.",
              Codecs.TEXT,
              OsuBenchmarks::source,
              OsuBenchmarks::withSource)
          .key(
              "sha256",
              "Verify the archive against this checksum. Jobwright knows those of recent"
                  + " releases.",
              Codecs.TEXT,
              OsuBenchmarks::sha256,
              OsuBenchmarks::withSha256)
          .defaulted(
              "configure",
              "Pass these extra arguments to `configure`.",
              ARGUMENTS,
              OsuBenchmarks::configure,
              (build, all) -> build.withConfigure(all.toArray(String[]::new)))
          .shorthand("version");

  private static final Codec<Spack> SPACK =
      Mapping.from(Spack.of("1.2.0"))
          .required(
              "version",
              "Install this release of Spack.",
              Codecs.TEXT,
              Spack::version,
              (placeholder, version) -> Spack.of(version))
          .defaulted(
              "root",
              "Install Spack in this directory. The default is `/usr/local/spack`.",
              Codecs.TEXT,
              Spack::root,
              Spack::withRoot)
          .defaulted(
              "repository",
              "Clone Spack from this repository. The default is the project's own.",
              Codecs.TEXT,
              Spack::repository,
              Spack::withRepository)
          .key(
              "commit",
              "Verify that the release is this commit.",
              Codecs.TEXT,
              Spack::commit,
              Spack::withCommit)
          .key(
              "recipes",
              "Use this commit of the `spack-packages` repository.",
              Codecs.TEXT,
              Spack::recipes,
              Spack::withRecipes)
          .defaulted(
              "install",
              "Install these specs.",
              TEXTS,
              Spack::install,
              (spack, all) -> spack.withInstall(all.toArray(String[]::new)))
          .shorthand("version");

  private static final Codec<Wi4mpiImage> WI4MPI =
      Mapping.from(Wi4mpiImage.of("4.0.1"))
          .required(
              "version",
              "Install this release of Wi4MPI.",
              Codecs.TEXT,
              Wi4mpiImage::version,
              (placeholder, version) -> Wi4mpiImage.of(version))
          .defaulted(
              "spack",
              "Install it with this Spack. The default is release 1.2.2.",
              SPACK,
              Wi4mpiImage::spack,
              Wi4mpiImage::withSpack)
          .shorthand("version");

  static final Codec<EntrypointBlock> ENTRYPOINT =
      Mapping.from(new EntrypointBlock(List.of()))
          .defaulted(
              "setup",
              "Run this set-up before a container's command.",
              SetupFormat.SETUP,
              EntrypointBlock::setup,
              (none, setup) -> new EntrypointBlock(setup))
          .key(
              "wi4mpi",
              "Put Wi4MPI first on the `PATH` before the rest of the set-up.",
              Codecs.FLAG,
              block -> Optional.empty(),
              (block, wanted) ->
                  wanted
                      ? new EntrypointBlock(
                          Copies.plusAll(
                              ((EntrypointBlock) Wi4mpiImage.entrypoint()).setup(), block.setup()))
                      : block);

  private ImageBlockFormat() {}

  static ImageStepFormat.Keys keys(ImageStepFormat.Keys keys) {
    return keys.add("packages", "Install these system packages.", Packages.class, PACKAGES)
        .add(
            "timeZone",
            "Set the time zone, such as `Europe/Paris`.",
            TimeZoneBlock.class,
            Codecs.TEXT.map(TimeZoneBlock::new, TimeZoneBlock::zone))
        .add(
            "mpi",
            "Install the distribution's packages of `openmpi` or `mpich`. The other values"
                + " are refused.",
            MpiBlock.class,
            Codecs.choice(List.of(Mpi.Implementation.values()), Mpis::key)
                .map(MpiBlock::new, MpiBlock::implementation))
        .add("spack", "Install Spack, and optionally specs.", Spack.class, SPACK)
        .add(
            "wi4mpi",
            "Install Wi4MPI with Spack, as the MPI that later steps build against.",
            Wi4mpiImage.class,
            WI4MPI)
        .add(
            "autotools",
            "Run `configure`, `make` and `make install` on an archive.",
            Autotools.class,
            AUTOTOOLS)
        .add(
            "osu",
            "Build the OSU micro-benchmarks with the MPI of an earlier step.",
            OsuBenchmarks.class,
            OSU)
        .add(
            "nonRootUser",
            "Add a user, and run later steps and containers as that user.",
            UserBlock.class,
            USER);
  }

  private static UnaryOperator<Mapping<Packages, Packages>> packagesOf(PackageManager manager) {
    String name = Spelling.of(manager.name());
    return mapping ->
        mapping.defaulted(
            name,
            "Also install these packages if the package manager is " + name + ".",
            PACKAGE_NAMES,
            packages -> packages.names(manager),
            (packages, names) -> packages.with(manager, names.toArray(String[]::new)));
  }

  private static String fixed(Word word) {
    return word.asText()
        .orElseThrow(
            () ->
                Require.refusal(
                    CoreCode.RUN_TIME_VALUE,
                    "",
                    "a block's arguments are text, so they cannot read " + Report.quote(word),
                    "write it out, use ${params.NAME}, or set the variable in an \"env\" step"));
  }
}
