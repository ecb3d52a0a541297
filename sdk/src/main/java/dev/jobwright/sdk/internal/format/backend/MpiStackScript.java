package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.MpiStack;
import java.util.List;
import java.util.Map;

/** The script that holds an MPI stack's build commands. */
final class MpiStackScript {
  private static final Layout LAYOUT =
      Layout.load(ResourceFiles.of(MpiStackScript.class::getResourceAsStream), "mpi-stack.ftl");

  private MpiStackScript() {}

  static Artifacts render(MpiStack stack) {
    Map<String, Encoded> commands =
        Map.of(
            "slurmRpmbuild", new Encoded(stack.slurmRpmbuild().text()),
            "openMpiRpmbuild", new Encoded(stack.openMpiRpmbuild().text()),
            "openMpiConfigure", new Encoded(stack.openMpiConfigure().text()));
    String text = LAYOUT.render(commands, new ShellQuoting(Shell.POSIX));
    return new ArtifactSet(
        List.of(new TextFile("mpi-stack.sh", text, true)), stack.check(), List.of());
  }
}
