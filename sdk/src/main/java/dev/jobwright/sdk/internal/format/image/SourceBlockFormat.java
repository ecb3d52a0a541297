package dev.jobwright.sdk.internal.format.image;

import dev.jobwright.core.image.CMakeBuild;
import dev.jobwright.core.image.Conda;
import dev.jobwright.core.image.Language;
import dev.jobwright.core.image.MpiBuild;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.image.Source;
import dev.jobwright.core.image.SourceBuild;
import dev.jobwright.core.internal.image.CompilersBlock;
import dev.jobwright.core.internal.image.GitBlock;
import dev.jobwright.core.internal.image.MpiRecipe;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys of the blocks that build source code, and of Python's package managers. */
final class SourceBlockFormat {
  private static final Codec<List<String>> TEXTS = Codecs.oneOrMore(Codecs.TEXT);

  /** Only plain names are split: blanks and commas also occur within one requirement. */
  private static final Pattern SEVERAL =
      Pattern.compile("[A-Za-z][\\w.=<>!~*-]*+([ ,]++[A-Za-z][\\w.=<>!~*-]*+)++");

  private static final Codec<List<String>> REQUIREMENTS =
      TEXTS.map(
          texts ->
              texts.stream()
                  .flatMap(
                      text ->
                          SEVERAL.matcher(text).matches()
                              ? Stream.of(text.split("[ ,]+", -1))
                              : Stream.of(text))
                  .toList(),
          texts -> texts);

  private static final Source PLACEHOLDER = Source.of(".");

  /** What stands for a revision until the key of that name is read. */
  private static final String NO_REVISION = "HEAD";

  private static final Codec<CompilersBlock> COMPILERS =
      Codecs.oneOrMore(Codecs.choice(List.of(Language.values()), SourceBlockFormat::key))
          .map(CompilersBlock::new, CompilersBlock::languages);

  private static final Codec<CMakeBuild> CMAKE =
      sourced(CMakeBuild.of(PLACEHOLDER), CMakeBuild::source, CMakeBuild::of)
          .key(
              "directory",
              "The folder within it that holds CMakeLists.txt.",
              Codecs.TEXT,
              CMakeBuild::directory,
              CMakeBuild::withDirectory)
          .defaulted(
              "prefix",
              "Where it is installed.",
              Codecs.TEXT,
              CMakeBuild::prefix,
              CMakeBuild::withPrefix)
          .defaulted(
              "options",
              "Further arguments of cmake.",
              ImageBlockFormat.ARGUMENTS,
              CMakeBuild::options,
              (build, all) -> build.withOptions(array(all)))
          .shorthand("source");

  private static final Codec<SourceBuild> BUILD =
      sourced(
              SourceBuild.of(PLACEHOLDER, "true"),
              SourceBuild::source,
              source -> SourceBuild.of(source, "true"))
          .required(
              "run",
              "Shell code that installs into $PREFIX.",
              Codecs.oneOrMore(Codecs.RAW),
              SourceBuild::commands,
              (build, code) -> SourceBuild.of(build.source(), array(code)))
          .defaulted(
              "prefix",
              "Where it is installed.",
              Codecs.TEXT,
              SourceBuild::prefix,
              SourceBuild::withPrefix);

  private static final Codec<GitBlock> GIT =
      Mapping.from(new GitBlock(Source.git("url", NO_REVISION), "/src"))
          .required(
              "url",
              "The repository.",
              Codecs.TEXT,
              git -> git.source().location(),
              (git, url) -> new GitBlock(Source.git(url, NO_REVISION), git.directory()))
          .defaulted(
              "revision",
              "A commit, or a tag or branch.",
              Codecs.TEXT,
              git -> git.source().revision().orElseThrow(),
              (git, revision) ->
                  new GitBlock(Source.git(git.source().location(), revision), git.directory()))
          .required(
              "to",
              "The directory to check it out into.",
              Codecs.TEXT,
              GitBlock::directory,
              (git, to) -> new GitBlock(git.source(), to))
          .alias("commit", "revision");

  private static final Codec<Conda> CONDA =
      Mapping.from(Conda.of())
          .defaulted(
              "packages",
              "Packages, such as numpy=2.1.",
              REQUIREMENTS,
              Conda::packages,
              (none, all) -> Conda.of(array(all)))
          .key(
              "file",
              "An environment file or lock file in the build's folder.",
              Codecs.TEXT,
              Conda::file,
              Conda::withFile)
          .defaulted(
              "channels",
              "The channels; those of the file or conda-forge if absent.",
              TEXTS,
              Conda::channels,
              (conda, all) -> conda.withChannels(array(all)))
          .key(
              "installer",
              "A micromamba program: a URL, or a file in the build's folder.",
              Codecs.TEXT,
              Conda::installer,
              Conda::withInstaller)
          .key("sha256", "The installer's checksum.", Codecs.TEXT, Conda::sha256, Conda::withSha256)
          .shorthand("packages");

  private static final Codec<Pip> PIP =
      Mapping.from(Pip.of())
          .defaulted(
              "packages",
              "Requirements, or paths in the build's folder.",
              REQUIREMENTS,
              Pip::packages,
              (none, all) -> Pip.of(array(all)))
          .key(
              "file",
              "A requirements file in the build's folder.",
              Codecs.TEXT,
              Pip::file,
              Pip::withFile)
          .defaulted(
              "options",
              "Further arguments of pip install.",
              ImageBlockFormat.ARGUMENTS,
              Pip::options,
              (pip, all) -> pip.withOptions(array(all)))
          .shorthand("packages");

  private SourceBlockFormat() {}

  static ImageStepFormat.Keys keys(ImageStepFormat.Keys keys) {
    keys.add("compilers", "The GNU compilers for these languages.", CompilersBlock.class, COMPILERS)
        .add("cmake", "A CMake project to build and install.", CMakeBuild.class, CMAKE)
        .add("build", "Source code to build with your own commands.", SourceBuild.class, BUILD)
        .add("git", "A Git repository to check out.", GitBlock.class, GIT)
        .add("conda", "A conda environment.", Conda.class, CONDA)
        .add("pip", "Python packages.", Pip.class, PIP);
    addLibrary(keys, "Open MPI", MpiBuild::openMpi);
    addLibrary(keys, "MPICH", MpiBuild::mpich);
    addLibrary(keys, "PMIx", MpiBuild::pmix);
    addLibrary(keys, "UCX", MpiBuild::ucx);
    return keys;
  }

  private static void addLibrary(
      ImageStepFormat.Keys keys, String title, Function<String, MpiBuild> release) {
    MpiBuild placeholder = release.apply("9.9.9");
    Mapping<MpiBuild, MpiBuild> mapping =
        Mapping.from(placeholder)
            .required(
                "version",
                "The release.",
                Codecs.TEXT,
                MpiBuild::version,
                (none, version) -> release.apply(version))
            .key(
                "source",
                "A mirror's URL, or a file in the build's folder.",
                Codecs.TEXT,
                MpiBuild::source,
                MpiBuild::withSource)
            .key(
                "sha256",
                "The tarball's checksum.",
                Codecs.TEXT,
                MpiBuild::sha256,
                MpiBuild::withSha256)
            .defaulted(
                "prefix",
                "Where it is installed.",
                Codecs.TEXT,
                MpiBuild::prefix,
                MpiBuild::withPrefix)
            .defaulted(
                "configure",
                "Further arguments of configure.",
                ImageBlockFormat.ARGUMENTS,
                MpiBuild::configure,
                (build, all) -> build.withConfigure(array(all)))
            .shorthand("version");
    if (MpiRecipe.isMpi(placeholder.library())) {
      mapping.key(
          "pmix",
          "The release of PMIx to build it against.",
          Codecs.TEXT,
          build -> build.pmix(),
          MpiBuild::withPmix);
    }
    keys.add(
        MpiRecipe.name(placeholder.library()),
        title + ", built from source.",
        mapping,
        step ->
            step instanceof MpiBuild build && build.library() == placeholder.library()
                ? Optional.of(build)
                : Optional.empty());
  }

  /** The keys of a {@link Source}. They come first, since each starts the block anew. */
  private static <T> Mapping<T, T> sourced(
      T placeholder, Function<T, Source> get, Function<Source, T> start) {
    Function<T, Optional<String>> revision = block -> get.apply(block).revision();
    return Mapping.from(placeholder)
        .key(
            "source",
            "An archive's URL, or an archive or folder in the build's folder.",
            Codecs.TEXT,
            block ->
                Optional.of(get.apply(block).location())
                    .filter(it -> revision.apply(block).isEmpty()),
            (none, location) -> start.apply(Source.of(location)))
        .key(
            "git",
            "A Git repository.",
            Codecs.TEXT,
            block -> revision.apply(block).map(it -> get.apply(block).location()),
            (none, url) -> start.apply(Source.git(url, NO_REVISION)))
        .key(
            "revision",
            "The repository's commit, or a tag or branch.",
            Codecs.TEXT,
            revision,
            (block, wanted) -> start.apply(Source.git(get.apply(block).location(), wanted)))
        .key(
            "sha256",
            "The archive's checksum.",
            Codecs.TEXT,
            block -> get.apply(block).sha256(),
            (block, sum) -> start.apply(get.apply(block).withSha256(sum)))
        .alias("commit", "revision")
        .exactlyOneOf("source", "git")
        .atMostOneOf("source", "revision");
  }

  private static String key(Language language) {
    return language == Language.CXX ? "c++" : Spelling.of(language.name());
  }

  private static String[] array(List<String> texts) {
    return texts.toArray(String[]::new);
  }
}
