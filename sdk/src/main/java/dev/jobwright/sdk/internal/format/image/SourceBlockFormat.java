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
              "Find `CMakeLists.txt` in this directory of the source code. The default is its"
                  + " top.",
              Codecs.TEXT,
              CMakeBuild::directory,
              CMakeBuild::withDirectory)
          .defaulted(
              "prefix",
              "Install under this prefix. The default is `/usr/local`.",
              Codecs.TEXT,
              CMakeBuild::prefix,
              CMakeBuild::withPrefix)
          .defaulted(
              "options",
              "Pass these extra arguments to `cmake`.",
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
              "Run this shell code at the top of the source code. It should install into"
                  + " `$PREFIX`.",
              Codecs.oneOrMore(Codecs.RAW),
              SourceBuild::commands,
              (build, code) -> SourceBuild.of(build.source(), array(code)))
          .defaulted(
              "prefix",
              "Set `$PREFIX` to this directory. The default is `/usr/local`.",
              Codecs.TEXT,
              SourceBuild::prefix,
              SourceBuild::withPrefix);

  private static final Codec<GitBlock> GIT =
      Mapping.from(new GitBlock(Source.git("url", NO_REVISION), "/src"))
          .required(
              "url",
              "Clone this repository.",
              Codecs.TEXT,
              git -> git.source().location(),
              (git, url) -> new GitBlock(Source.git(url, NO_REVISION), git.directory()))
          .defaulted(
              "revision",
              "Check out this commit, tag or branch. The default is `HEAD`.",
              Codecs.TEXT,
              git -> git.source().revision().orElseThrow(),
              (git, revision) ->
                  new GitBlock(Source.git(git.source().location(), revision), git.directory()))
          .required(
              "to",
              "Put the checkout in this directory.",
              Codecs.TEXT,
              GitBlock::directory,
              (git, to) -> new GitBlock(git.source(), to))
          .alias("commit", "revision");

  private static final Codec<Conda> CONDA =
      Mapping.from(Conda.of())
          .defaulted(
              "packages",
              "Install these packages, such as `numpy=2.1`.",
              REQUIREMENTS,
              Conda::packages,
              (none, all) -> Conda.of(array(all)))
          .key(
              "file",
              "Install from this environment file or lock file in the build context.",
              Codecs.TEXT,
              Conda::file,
              Conda::withFile)
          .defaulted(
              "channels",
              "Use these channels. The default is those of `file`, or else conda-forge.",
              TEXTS,
              Conda::channels,
              (conda, all) -> conda.withChannels(array(all)))
          .key(
              "installer",
              "Install with this micromamba program: a URL, or a file in the build context."
                  + " By default one is downloaded.",
              Codecs.TEXT,
              Conda::installer,
              Conda::withInstaller)
          .key(
              "sha256",
              "Verify the installer against this checksum.",
              Codecs.TEXT,
              Conda::sha256,
              Conda::withSha256)
          .shorthand("packages");

  private static final Codec<Pip> PIP =
      Mapping.from(Pip.of())
          .defaulted(
              "packages",
              "Install these requirements, or paths in the build context.",
              REQUIREMENTS,
              Pip::packages,
              (none, all) -> Pip.of(array(all)))
          .key(
              "file",
              "Install from this requirements file in the build context.",
              Codecs.TEXT,
              Pip::file,
              Pip::withFile)
          .defaulted(
              "options",
              "Pass these extra arguments to `pip install`.",
              ImageBlockFormat.ARGUMENTS,
              Pip::options,
              (pip, all) -> pip.withOptions(array(all)))
          .shorthand("packages");

  private SourceBlockFormat() {}

  static ImageStepFormat.Keys keys(ImageStepFormat.Keys keys) {
    keys.add(
            "compilers",
            "Install the GNU compilers for these languages, and `make`.",
            CompilersBlock.class,
            COMPILERS)
        .add("cmake", "Build and install a CMake project.", CMakeBuild.class, CMAKE)
        .add("build", "Build source code with your own commands.", SourceBuild.class, BUILD)
        .add("git", "Check out a Git repository into the image.", GitBlock.class, GIT)
        .add(
            "conda",
            "Create a conda environment, and put it first on the `PATH`.",
            Conda.class,
            CONDA)
        .add("pip", "Install Python packages with pip.", Pip.class, PIP);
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
                "Build this release.",
                Codecs.TEXT,
                MpiBuild::version,
                (none, version) -> release.apply(version))
            .key(
                "source",
                "Take the archive from this URL, or this file in the build context. The default"
                    + " is the project's download.",
                Codecs.TEXT,
                MpiBuild::source,
                MpiBuild::withSource)
            .key(
                "sha256",
                "Verify the archive against this checksum. Jobwright knows those of recent"
                    + " releases.",
                Codecs.TEXT,
                MpiBuild::sha256,
                MpiBuild::withSha256)
            .defaulted(
                "prefix",
                "Install under this prefix. The default is `/usr/local/NAME`, after the step's"
                    + " key.",
                Codecs.TEXT,
                MpiBuild::prefix,
                MpiBuild::withPrefix)
            .defaulted(
                "configure",
                "Pass these extra arguments to `configure`.",
                ImageBlockFormat.ARGUMENTS,
                MpiBuild::configure,
                (build, all) -> build.withConfigure(array(all)))
            .shorthand("version");
    if (MpiRecipe.isMpi(placeholder.library())) {
      mapping.key(
          "pmix",
          "Build this release of PMIx first, and build the MPI against it.",
          Codecs.TEXT,
          build -> build.pmix(),
          MpiBuild::withPmix);
    }
    keys.add(
        MpiRecipe.name(placeholder.library()),
        "Build " + title + " from source.",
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
            "Build this archive or directory in the build context, or the archive at this"
                + " URL.",
            Codecs.TEXT,
            block ->
                Optional.of(get.apply(block).location())
                    .filter(it -> revision.apply(block).isEmpty()),
            (none, location) -> start.apply(Source.of(location)))
        .key(
            "git",
            "Build from this Git repository.",
            Codecs.TEXT,
            block -> revision.apply(block).map(it -> get.apply(block).location()),
            (none, url) -> start.apply(Source.git(url, NO_REVISION)))
        .key(
            "revision",
            "Check out this commit, tag or branch of `git`. The default is `HEAD`.",
            Codecs.TEXT,
            revision,
            (block, wanted) -> start.apply(Source.git(get.apply(block).location(), wanted)))
        .key(
            "sha256",
            "Verify the archive against this checksum.",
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
