package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.slurm.MpiStack;
import java.util.Map;
import java.util.Optional;

/** The keys of an MPI stack. */
public final class MpiStackFormat {
  private record Pmix(String prefix, String version) {}

  private static final Codec<Pmix> INSTALLED =
      Mapping.from(new Pmix("/usr", "5"))
          .required(
              "prefix",
              "PMIx is installed under this prefix.",
              Codecs.TEXT,
              Pmix::prefix,
              (pmix, prefix) -> new Pmix(prefix, pmix.version()))
          .required(
              "version",
              "PMIx has this version.",
              Codecs.TEXT,
              Pmix::version,
              (pmix, version) -> new Pmix(pmix.prefix(), version))
          .shorthand("prefix");

  private static final Codec<Pmix> PMIX =
      Codec.of(MpiStackFormat::readPmix, INSTALLED::write, INSTALLED.schema());

  private static final Codec<MpiStack> STACK =
      Mapping.of(() -> MpiStack.builder("5"), MpiStack.Builder::build)
          .key(
              "name",
              "Label the file for its readers. The name appears in no command.",
              Codecs.TEXT,
              stack -> Optional.empty(),
              (stack, name) -> stack)
          .required(
              "openMpiVersion",
              "Build this version of Open MPI.",
              Codecs.TEXT,
              MpiStack::openMpiVersion,
              MpiStack.Builder::openMpiVersion)
          .key(
              "prefix",
              "Install Open MPI under this prefix.",
              Codecs.TEXT,
              MpiStack::prefix,
              MpiStack.Builder::prefix)
          .key(
              "pmix",
              "Build both Open MPI and Slurm against this PMIx.",
              PMIX,
              stack -> stack.pmix().map(at -> new Pmix(at, stack.pmixVersion().orElseThrow())),
              (stack, pmix) -> stack.pmix(pmix.prefix(), pmix.version()))
          .key(
              "pmi2",
              "Build against Slurm's PMI-2 library under this prefix, instead of PMIx.",
              Codecs.TEXT,
              MpiStack::pmi2,
              MpiStack.Builder::pmi2)
          .key(
              "hwloc",
              "Use the hwloc under this prefix. The default is the system's.",
              Codecs.TEXT,
              MpiStack::hwloc,
              MpiStack.Builder::hwloc)
          .key(
              "libevent",
              "Use the libevent under this prefix. The default is the system's.",
              Codecs.TEXT,
              MpiStack::libevent,
              MpiStack.Builder::libevent)
          .key(
              "slurmVersion",
              "Check that this version of Slurm supports the PMIx.",
              Codecs.TEXT,
              MpiStack::slurmVersion,
              MpiStack.Builder::slurmVersion)
          .key(
              "slurmPmixVersion",
              "Check the PMIx against this version, with which your Slurm is already built.",
              Codecs.TEXT,
              MpiStack::slurmPmixVersion,
              MpiStack.Builder::slurmPmixVersion);

  public static final FileFormat<MpiStack> FORMAT =
      new FileFormat<>(
          MpiStack.class,
          STACK,
          (stack, origin) -> stack,
          () -> Map.of("shell", (stack, site, templates) -> MpiStackScript.render(stack)));

  private MpiStackFormat() {}

  /** Open MPI's own {@code --with-pmix} takes the word "internal", so people try it here. */
  private static Pmix readPmix(Node node, Reading at) {
    if (node instanceof Node.Scalar word && word.text().equalsIgnoreCase("internal")) {
      MpiStack withInternal = MpiStack.builder("5").pmix("internal", "5").build();
      throw new RefusedException(withInternal.check());
    }
    return INSTALLED.read(node, at);
  }
}
