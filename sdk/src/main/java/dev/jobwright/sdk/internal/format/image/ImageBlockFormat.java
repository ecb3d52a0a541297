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
              "Packages that have the same name everywhere.",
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
              "The user's name.",
              Codecs.TEXT,
              UserBlock::name,
              (user, name) -> new UserBlock(name, user.uid()))
          .count(
              "uid",
              "The user's id.",
              UserBlock::uid,
              (user, uid) -> new UserBlock(user.name(), OptionalInt.of(uid)))
          .shorthand("name");

  private static final Codec<Autotools> AUTOTOOLS =
      Mapping.from(Autotools.of("source.tar"))
          .required(
              "source",
              "The tarball: a URL, or a file in the build's folder.",
              Codecs.TEXT,
              Autotools::source,
              (placeholder, source) -> Autotools.of(source))
          .key("sha256", "Its checksum.", Codecs.TEXT, Autotools::sha256, Autotools::withSha256)
          .defaulted(
              "prefix",
              "Where it is installed.",
              Codecs.TEXT,
              Autotools::prefix,
              Autotools::withPrefix)
          .defaulted(
              "configure",
              "Further arguments of configure.",
              ARGUMENTS,
              Autotools::configure,
              (build, all) -> build.withConfigure(all.toArray(String[]::new)))
          .alias("url", "source")
          .shorthand("source");

  private static final Codec<OsuBenchmarks> OSU =
      Mapping.from(OsuBenchmarks.of("0.0"))
          .required(
              "version",
              "The release.",
              Codecs.TEXT,
              OsuBenchmarks::version,
              (placeholder, version) -> OsuBenchmarks.of(version))
          .key(
              "source",
              "A mirror's URL, or a file in the build's folder.",
              Codecs.TEXT,
              OsuBenchmarks::source,
              OsuBenchmarks::withSource)
          .key(
              "sha256",
              "The tarball's checksum.",
              Codecs.TEXT,
              OsuBenchmarks::sha256,
              OsuBenchmarks::withSha256)
          .defaulted(
              "configure",
              "Further arguments of configure.",
              ARGUMENTS,
              OsuBenchmarks::configure,
              (build, all) -> build.withConfigure(all.toArray(String[]::new)))
          .shorthand("version");

  private static final Codec<Spack> SPACK =
      Mapping.from(Spack.of("1.2.0"))
          .required(
              "version",
              "The release.",
              Codecs.TEXT,
              Spack::version,
              (placeholder, version) -> Spack.of(version))
          .defaulted(
              "root", "Where it lies in the image.", Codecs.TEXT, Spack::root, Spack::withRoot)
          .defaulted(
              "repository",
              "A mirror to clone it from.",
              Codecs.TEXT,
              Spack::repository,
              Spack::withRepository)
          .key(
              "commit",
              "The commit that the release must be.",
              Codecs.TEXT,
              Spack::commit,
              Spack::withCommit)
          .key(
              "recipes",
              "The commit of spack-packages.",
              Codecs.TEXT,
              Spack::recipes,
              Spack::withRecipes)
          .defaulted(
              "install",
              "Specs to install.",
              TEXTS,
              Spack::install,
              (spack, all) -> spack.withInstall(all.toArray(String[]::new)))
          .shorthand("version");

  private static final Codec<Wi4mpiImage> WI4MPI =
      Mapping.from(Wi4mpiImage.of("4.0.1"))
          .required(
              "version",
              "The release.",
              Codecs.TEXT,
              Wi4mpiImage::version,
              (placeholder, version) -> Wi4mpiImage.of(version))
          .defaulted(
              "spack",
              "The Spack that installs it.",
              SPACK,
              Wi4mpiImage::spack,
              Wi4mpiImage::withSpack)
          .shorthand("version");

  static final Codec<EntrypointBlock> ENTRYPOINT =
      Mapping.from(new EntrypointBlock(List.of()))
          .defaulted(
              "setup",
              "Set-up that runs before a container's command.",
              SetupFormat.SETUP,
              EntrypointBlock::setup,
              (none, setup) -> new EntrypointBlock(setup))
          .key(
              "wi4mpi",
              "Whether Wi4MPI's set-up runs first.",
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
    return keys.add("packages", "System packages.", Packages.class, PACKAGES)
        .add(
            "timeZone",
            "The time zone, such as Europe/Paris.",
            TimeZoneBlock.class,
            Codecs.TEXT.map(TimeZoneBlock::new, TimeZoneBlock::zone))
        .add(
            "mpi",
            "Open MPI or MPICH, from the base's packages.",
            MpiBlock.class,
            Codecs.choice(List.of(Mpi.Implementation.values()), Mpis::key)
                .map(MpiBlock::new, MpiBlock::implementation))
        .add("spack", "Spack, and the specs that it installs.", Spack.class, SPACK)
        .add(
            "wi4mpi",
            "Wi4MPI through Spack, as the MPI to build against.",
            Wi4mpiImage.class,
            WI4MPI)
        .add("autotools", "A tarball to configure, make and install.", Autotools.class, AUTOTOOLS)
        .add("osu", "The OSU micro-benchmarks.", OsuBenchmarks.class, OSU)
        .add(
            "nonRootUser",
            "A new user, who runs later steps and containers.",
            UserBlock.class,
            USER);
  }

  private static UnaryOperator<Mapping<Packages, Packages>> packagesOf(PackageManager manager) {
    String name = Spelling.of(manager.name());
    return mapping ->
        mapping.defaulted(
            name,
            "Further packages where the base has " + name + ".",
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
