package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.slurm.MpiStack;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys of an MPI stack, and the script that holds its commands. */
final class MpiStackFormat {
  private record Pmix(String prefix, String version) {}

  private static final Codec<Pmix> PMIX =
      Mapping.from(new Pmix("/usr", "5"))
          .required(
              "prefix",
              "Where it is installed.",
              Codecs.TEXT,
              Pmix::prefix,
              (pmix, prefix) -> new Pmix(prefix, pmix.version()))
          .required(
              "version",
              "Its version.",
              Codecs.TEXT,
              Pmix::version,
              (pmix, version) -> new Pmix(pmix.prefix(), version));

  private static final Codec<MpiStack> STACK =
      Mapping.of(() -> MpiStack.builder("5"), MpiStack.Builder::build)
          .key(
              "name",
              "A label for the file's readers; no command holds it.",
              Codecs.TEXT,
              stack -> Optional.empty(),
              (stack, name) -> stack)
          .required(
              "openMpiVersion",
              "The version of Open MPI.",
              Codecs.TEXT,
              MpiStack::openMpiVersion,
              MpiStack.Builder::openMpiVersion)
          .key(
              "prefix",
              "Where Open MPI is to be installed.",
              Codecs.TEXT,
              MpiStack::prefix,
              MpiStack.Builder::prefix)
          .key(
              "pmix",
              "The PMIx that both are built against.",
              PMIX,
              stack -> stack.pmix().map(at -> new Pmix(at, stack.pmixVersion().orElseThrow())),
              (stack, pmix) -> stack.pmix(pmix.prefix(), pmix.version()))
          .key(
              "pmi2",
              "The prefix of Slurm's PMI-2 library, for a stack without PMIx.",
              Codecs.TEXT,
              MpiStack::pmi2,
              MpiStack.Builder::pmi2)
          .key(
              "hwloc",
              "The prefix of hwloc.",
              Codecs.TEXT,
              MpiStack::hwloc,
              MpiStack.Builder::hwloc)
          .key(
              "libevent",
              "The prefix of libevent.",
              Codecs.TEXT,
              MpiStack::libevent,
              MpiStack.Builder::libevent)
          .key(
              "slurmVersion",
              "The version of Slurm.",
              Codecs.TEXT,
              MpiStack::slurmVersion,
              MpiStack.Builder::slurmVersion)
          .key(
              "slurmPmixVersion",
              "The version of the PMIx that an installed Slurm has.",
              Codecs.TEXT,
              MpiStack::slurmPmixVersion,
              MpiStack.Builder::slurmPmixVersion);

  static final Kind<MpiStack> KIND =
      new Kind<>(
          MpiStack.class,
          STACK,
          (stack, origin) -> stack,
          Map.of(Target.SHELL, (stack, site, templates) -> script(stack)));

  private MpiStackFormat() {}

  /** Each command belongs in another folder, so the script runs the one that it is asked for. */
  private static Artifacts script(MpiStack stack) {
    String text =
        """
        #!/bin/sh
        case $1 in
          slurm-rpm) %s ;;
          openmpi-rpm) %s ;;
          openmpi-configure) %s ;;
          *) echo "usage: $0 slurm-rpm | openmpi-rpm | openmpi-configure" >&2; exit 2 ;;
        esac
        """
            .formatted(stack.slurmRpmbuild(), stack.openMpiRpmbuild(), stack.openMpiConfigure());
    return new ArtifactSet(
        List.of(new TextFile("mpi-stack.sh", text, true)), stack.check(), List.of());
  }
}
