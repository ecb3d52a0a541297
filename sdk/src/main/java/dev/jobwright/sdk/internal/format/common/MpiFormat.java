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
              "The C library is this file.",
              Codecs.WORD,
              Libraries::c,
              (both, c) -> new Libraries(c, both.fortran()))
          .required(
              "fortran",
              "The Fortran library is this file. Wi4MPI needs it even for a C program.",
              Codecs.WORD,
              Libraries::fortran,
              (both, fortran) -> new Libraries(both.c(), fortran));

  public static final Codec<Mpi> MPI =
      mpiWithoutRoot()
          .key(
              "root",
              "The MPI is installed under this prefix.",
              Codecs.WORD,
              Mpi::root,
              (mpi, root) -> mpi.withRoot(root));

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
              "The program was built with this MPI. Write `interface` if it was built with"
                  + " Wi4MPI's compilers.",
              SOURCE,
              MpiTranslation::source,
              (translation, source) -> translation(source, translation.target()))
          .required(
              "to",
              "Run the program on this MPI of the host.",
              mpiWithoutRoot(),
              MpiTranslation::target,
              (translation, target) -> translation(translation.source(), target))
          .key(
              "root",
              "Wi4MPI is installed under this prefix on the host. The default is the site's"
                  + " `mpi.wi4mpiRoot`, or else `${WI4MPI_ROOT}`.",
              Codecs.WORD,
              MpiTranslation::root,
              (translation, root) -> translation.withRoot(root))
          .key(
              "imageRoot",
              "Wi4MPI is installed under this prefix in the image. Give this in place of"
                  + " `root`.",
              Codecs.WORD,
              MpiTranslation::imageRoot,
              (translation, root) -> translation.withImageRoot(root))
          .atMostOneOf("root", "imageRoot")
          .key(
              "targetRoot",
              "The MPI in `to` is installed under this prefix. The default is the site's, or"
                  + " else a variable such as `${OPENMPI_ROOT}`.",
              Codecs.WORD,
              translation -> translation.target().root(),
              (translation, root) -> translation.withTargetRoot(root))
          .key(
              "form",
              "Start Wi4MPI through its wrapper, its `mpirun`, or variables alone. The"
                  + " default is `wrapper`, but `variables` if `to` has `libraries`, and `mpirun`"
                  + " for MPC.",
              Codecs.choice(MpiTranslation.Form.class),
              MpiTranslation::form,
              MpiTranslation::withForm);

  private static final Codec<MpiSite> SITE =
      Mapping.of(MpiSite::builder, MpiSite.Builder::build)
          .each(
              "installations",
              "These MPIs are installed. A job gets the first one that matches its `mpi`.",
              Codecs.list(MPI),
              MpiSite::installations,
              MpiSite.Builder::installation)
          .key(
              "wi4mpiRoot",
              "Wi4MPI is installed under this prefix.",
              Codecs.WORD,
              MpiSite::wi4mpiRoot,
              MpiSite.Builder::wi4mpiRoot);

  private MpiFormat() {}

  public static Mapping<Site, Site.Builder> siteKeys(Mapping<Site, Site.Builder> site) {
    return site.key(
        "mpi",
        "These settings say where MPI and Wi4MPI are installed.",
        SITE,
        value -> value.extension(MpiSite.class),
        Site.Builder::with);
  }

  private static Mapping<Mpi, Mpi> mpiWithoutRoot() {
    return Mapping.from(Mpi.of(Mpi.Implementation.OPEN_MPI))
        .required(
            "implementation",
            "The MPI is this implementation. Write `mpich` for derivatives such as MVAPICH.",
            IMPLEMENTATION,
            Mpi::implementation,
            (placeholder, implementation) -> Mpi.of(implementation))
        .key(
            "version",
            "The MPI has this version, such as `5.0.7` or just `5`.",
            Codecs.TEXT,
            Mpi::version,
            Mpi::withVersion)
        .defaulted(
            "builtFor",
            "The MPI supports these plugins of `srun --mpi`, in order of preference.",
            Codecs.oneOrMore(PMI),
            Mpi::builtFor,
            (mpi, all) ->
                all.isEmpty() ? mpi : mpi.withBuiltFor(all.get(0), all.toArray(Mpi.Pmi[]::new)))
        .key(
            "pmixVersion",
            "The MPI was built against this version of PMIx.",
            Codecs.TEXT,
            Mpi::pmixVersion,
            Mpi::withPmixVersion)
        .key(
            "mpirun",
            "The MPI's launcher is this program. By default the script looks for it under"
                + " the prefix, or else on the `PATH`.",
            Codecs.WORD,
            Mpi::mpirun,
            Mpi::withMpirun)
        .key(
            "libraries",
            "Wi4MPI loads these libraries. By default it looks in `lib` and `lib64` under"
                + " the prefix.",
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
