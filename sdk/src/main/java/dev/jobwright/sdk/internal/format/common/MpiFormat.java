package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiSite;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys that concern MPI. */
public final class MpiFormat {
  private static final String INTERFACE = "interface";

  private static final Codec<Mpi.Implementation> IMPLEMENTATION =
      Codecs.choice(List.of(Mpi.Implementation.values()), Mpis::key);

  /** Spelt as Slurm's plugins are. */
  private static final Codec<Mpi.Pmi> PMI =
      Codecs.choice(List.of(Mpi.Pmi.values()), pmi -> pmi.name().toLowerCase(Locale.ROOT));

  private record Libraries(Word c, Word fortran) {}

  private static final Codec<Libraries> LIBRARIES =
      Mapping.from(new Libraries(Word.text("/"), Word.text("/")))
          .required(
              "c",
              "The C library.",
              Codecs.WORD,
              Libraries::c,
              (both, c) -> new Libraries(c, both.fortran()))
          .required(
              "fortran",
              "The Fortran library, which Wi4MPI needs for a C program too.",
              Codecs.WORD,
              Libraries::fortran,
              (both, fortran) -> new Libraries(both.c(), fortran));

  public static final Codec<Mpi> MPI =
      mpiWithoutRoot()
          .key("root", "Its prefix.", Codecs.WORD, Mpi::root, (mpi, root) -> mpi.withRoot(root));

  private static final Codec<Optional<Mpi.Implementation>> SOURCE =
      Codecs.choice(
          Stream.concat(
                  Stream.of(Mpi.Implementation.values()).map(Optional::of),
                  Stream.of(Optional.<Mpi.Implementation>empty()))
              .toList(),
          source -> source.map(Mpis::key).orElse(INTERFACE));

  /** {@code from} and {@code to} make a new value, so they must be the first keys. */
  public static final Codec<MpiTranslation> TRANSLATION =
      Mapping.from(MpiTranslation.fromInterface(Mpi.Implementation.OPEN_MPI))
          .required(
              "from",
              "What the program was built with, or \"interface\" for Wi4MPI's own compilers.",
              SOURCE,
              MpiTranslation::source,
              (translation, source) -> translation(source, translation.target()))
          .required(
              "to",
              "The host's MPI that it runs on.",
              mpiWithoutRoot(),
              MpiTranslation::target,
              (translation, target) -> translation(translation.source(), target))
          .key(
              "root",
              "Wi4MPI's prefix on the host; the site's or ${WI4MPI_ROOT} if absent.",
              Codecs.WORD,
              MpiTranslation::root,
              (translation, root) -> translation.withRoot(root))
          .key(
              "imageRoot",
              "Wi4MPI's prefix in the image, if the host's is not used.",
              Codecs.WORD,
              MpiTranslation::imageRoot,
              (translation, root) -> translation.withImageRoot(root))
          .atMostOneOf("root", "imageRoot")
          .key(
              "targetRoot",
              "The target's prefix; the site's, or ${OPENMPI_ROOT} and the like, if absent.",
              Codecs.WORD,
              translation -> translation.target().root(),
              (translation, root) -> translation.withTargetRoot(root))
          .key(
              "form",
              "How Wi4MPI gets between the program and the target.",
              Codecs.choice(MpiTranslation.Form.class),
              MpiTranslation::form,
              MpiTranslation::withForm);

  private static final Codec<MpiSite> SITE =
      Mapping.of(MpiSite::builder, MpiSite.Builder::build)
          .each(
              "installations",
              "The MPI libraries; the first that fits a job is taken.",
              Codecs.list(MPI),
              MpiSite::installations,
              MpiSite.Builder::installation)
          .key(
              "wi4mpiRoot",
              "Wi4MPI's prefix.",
              Codecs.WORD,
              MpiSite::wi4mpiRoot,
              MpiSite.Builder::wi4mpiRoot);

  private MpiFormat() {}

  public static Mapping<Site, Site.Builder> siteKeys(Mapping<Site, Site.Builder> site) {
    return site.key(
        "mpi",
        "The site's MPI libraries and Wi4MPI.",
        SITE,
        value -> value.extension(MpiSite.class),
        Site.Builder::with);
  }

  private static Mapping<Mpi, Mpi> mpiWithoutRoot() {
    return Mapping.from(Mpi.of(Mpi.Implementation.OPEN_MPI))
        .required(
            "implementation",
            "The family.",
            IMPLEMENTATION,
            Mpi::implementation,
            (placeholder, implementation) -> Mpi.of(implementation))
        .key("version", "Its version.", Codecs.TEXT, Mpi::version, Mpi::withVersion)
        .defaulted(
            "builtFor",
            "The interfaces to srun that it was built for, the preferred one first.",
            Codecs.oneOrMore(PMI),
            Mpi::builtFor,
            (mpi, all) ->
                all.isEmpty() ? mpi : mpi.withBuiltFor(all.get(0), all.toArray(Mpi.Pmi[]::new)))
        .key(
            "pmixVersion",
            "The version of the PMIx that it was built against.",
            Codecs.TEXT,
            Mpi::pmixVersion,
            Mpi::withPmixVersion)
        .key(
            "mpirun",
            "Its launcher, where that is not bin/mpirun under its prefix.",
            Codecs.WORD,
            Mpi::mpirun,
            Mpi::withMpirun)
        .key(
            "libraries",
            "Its libraries, where they are not in lib or lib64 under its prefix.",
            LIBRARIES,
            mpi -> mpi.cLibrary().map(c -> new Libraries(c, mpi.fortranLibrary().orElseThrow())),
            (mpi, both) -> mpi.withLibraries(both.c(), both.fortran()))
        .shorthand("implementation");
  }

  private static MpiTranslation translation(Optional<Mpi.Implementation> source, Mpi target) {
    return source
        .map(from -> MpiTranslation.preload(from, target))
        .orElseGet(() -> MpiTranslation.fromInterface(target));
  }
}
