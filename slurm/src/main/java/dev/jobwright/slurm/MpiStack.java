package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.model.PmixRules;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Version;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.site.StackRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An Open MPI and a Slurm that are built to fit each other, for the administrator who builds them.
 * Both get the same external PMIx, or else Open MPI gets Slurm's PMI-2.
 *
 * <pre>{@code
 * MpiStack stack = MpiStack.builder("5.0.7").pmix("/opt/pmix", "5.0.7").build();
 * stack.openMpiConfigure().text();
 * stack.slurmRpmbuild().text();
 * }</pre>
 *
 * Each method that gives a command throws {@link RefusedException} if the parts do not fit.
 */
@AutoValue
public abstract class MpiStack {
  /** rpm expands a definition twice and hands it to a shell; Slurm splits its PMIx at colons. */
  private static final Pattern PLAIN_PATH = Pattern.compile("/[\\w./+@-]*");

  MpiStack() {}

  /** The version of Open MPI. */
  public abstract String openMpiVersion();

  /** Where Open MPI is to be installed. */
  public abstract Optional<String> prefix();

  /** The prefix of the PMIx that both are built against. */
  public abstract Optional<String> pmix();

  /** The version of that PMIx. */
  public abstract Optional<String> pmixVersion();

  /** The prefix of the hwloc that PMIx was built against; if empty, the system's. */
  public abstract Optional<String> hwloc();

  /** The prefix of the libevent that PMIx was built against; if empty, the system's. */
  public abstract Optional<String> libevent();

  /** The prefix of Slurm's PMI-2 library, for a stack without PMIx. */
  public abstract Optional<String> pmi2();

  /** The version of Slurm. */
  public abstract Optional<String> slurmVersion();

  /** The version of the PMIx that Slurm has been built against, if Slurm is already installed. */
  public abstract Optional<String> slurmPmixVersion();

  /** Starts a stack around this version of Open MPI. */
  public static Builder builder(String openMpiVersion) {
    return new AutoValue_MpiStack.Builder().openMpiVersion(openMpiVersion);
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** All diagnostics about the stack, errors included. */
  public final List<Diagnostic> check() {
    return StackRules.check(this).diagnostics();
  }

  /** The {@code configure} line, for Open MPI's source directory. */
  public final CommandLine openMpiConfigure() {
    List<String> words = new ArrayList<>(List.of("./configure"));
    prefix().ifPresent(prefix -> words.add("--prefix=" + prefix));
    return line(Copies.plusAll(words, openMpiOptions()));
  }

  /** The {@code rpmbuild} line, for the directory that holds {@code openmpi.spec}. */
  public final CommandLine openMpiRpmbuild() {
    List<String> words = new ArrayList<>(List.of("rpmbuild"));
    prefix().ifPresent(prefix -> words.addAll(List.of("--define", "_prefix " + prefix)));
    if (!Version.of(openMpiVersion()).isBefore(5, 0)) {
      // The spec file would add --with-pmix=external and similar options after ours, which override
      // them.
      words.addAll(List.of("--define", "all_external_3rd_party 0"));
    }
    words.addAll(List.of("--define", "configure_options " + String.join(" ", openMpiOptions())));
    return line(Copies.plusAll(words, List.of("-ba", "openmpi.spec")));
  }

  /** The {@code rpmbuild} line, for the directory that holds {@code slurm.spec}. */
  public final CommandLine slurmRpmbuild() {
    List<String> words = new ArrayList<>(List.of("rpmbuild"));
    pmix().ifPresent(pmix -> words.addAll(List.of("--define", "_with_pmix --with-pmix=" + pmix)));
    hwloc()
        .ifPresent(hwloc -> words.addAll(List.of("--define", "_with_hwloc --with-hwloc=" + hwloc)));
    return line(Copies.plusAll(words, List.of("-ba", "slurm.spec")));
  }

  /** The Open MPI that results, to list in a {@link dev.jobwright.core.MpiSite}. */
  public final Mpi mpi() {
    StackRules.check(this).orThrow();
    Mpi mpi = Mpi.of(Mpi.Implementation.OPEN_MPI).withVersion(openMpiVersion());
    Mpi placed = prefix().map(mpi::withRoot).orElse(mpi);
    return pmixVersion()
        .map(version -> placed.withBuiltFor(Mpi.Pmi.PMIX).withPmixVersion(version))
        .orElseGet(() -> placed.withBuiltFor(Mpi.Pmi.PMI2));
  }

  private List<String> openMpiOptions() {
    List<String> options = new ArrayList<>(List.of("--with-slurm"));
    pmi2().ifPresent(slurm -> options.add("--with-pmi=" + slurm));
    return Copies.plusAll(options, PmixRules.openMpiOptions(pmix(), hwloc(), libevent()));
  }

  private CommandLine line(List<String> words) {
    return new WordLine(Words.texts(words), StackRules.check(this).orThrow());
  }

  private static String path(String field, String path) {
    if (!PLAIN_PATH.matcher(path).matches()) {
      throw Require.invalid(
          field,
          Report.quote(path) + " is not an absolute path that configure and rpm keep whole",
          "begin it with /, and use only letters, digits and . _ + @ -");
    }
    return path;
  }

  /** Builds an {@link MpiStack}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Builds this version of Open MPI. */
    public final Builder openMpiVersion(String version) {
      return setOpenMpiVersion(Version.checked("openMpiVersion", version));
    }

    /** Installs Open MPI here. */
    public final Builder prefix(String prefix) {
      return setPrefix(path("prefix", prefix));
    }

    /** Builds both against the PMIx under this prefix. {@code internal} is always refused. */
    public final Builder pmix(String prefix, String version) {
      return setPmix(prefix.equals(StackRules.INTERNAL) ? prefix : path("pmix.prefix", prefix))
          .setPmixVersion(Version.checked("pmix.version", version));
    }

    /** Uses the hwloc under this prefix. */
    public final Builder hwloc(String prefix) {
      return setHwloc(path("hwloc", prefix));
    }

    /** Uses the libevent under this prefix. */
    public final Builder libevent(String prefix) {
      return setLibevent(path("libevent", prefix));
    }

    /** Builds Open MPI against the PMI-2 library of the Slurm under this prefix, usually /usr. */
    public final Builder pmi2(String slurmPrefix) {
      return setPmi2(path("pmi2", slurmPrefix));
    }

    /** Checks that this version of Slurm can use the PMIx. */
    public final Builder slurmVersion(String version) {
      return setSlurmVersion(Version.checked("slurmVersion", version));
    }

    /** Checks the PMIx against the one that the installed Slurm has. */
    public final Builder slurmPmixVersion(String version) {
      return setSlurmPmixVersion(Version.checked("slurmPmixVersion", version));
    }

    /** The stack. */
    public abstract MpiStack build();

    abstract Builder setOpenMpiVersion(String version);

    abstract Builder setPrefix(String prefix);

    abstract Builder setPmix(String prefix);

    abstract Builder setPmixVersion(String version);

    abstract Builder setHwloc(String prefix);

    abstract Builder setLibevent(String prefix);

    abstract Builder setPmi2(String prefix);

    abstract Builder setSlurmVersion(String version);

    abstract Builder setSlurmPmixVersion(String version);
  }
}
