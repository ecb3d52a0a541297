package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.MpiStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The script that holds an MPI stack's build commands. */
final class MpiStackScript {
  private static final Layout LAYOUT =
      Layout.load(
          ResourceFiles.of(file -> MpiStackScript.class.getResourceAsStream(file)),
          "mpi-stack.ftl");

  private MpiStackScript() {}

  static Artifacts render(MpiStack stack) {
    List<Map<String, Object>> commands =
        List.of(
            command("slurm-rpm", stack.slurmRpmbuild()),
            command("openmpi-rpm", stack.openMpiRpmbuild()),
            command("openmpi-configure", stack.openMpiConfigure()));
    String text = LAYOUT.render(Map.of("commands", commands), new ShellQuoting(Shell.POSIX));
    return new ArtifactSet(
        List.of(new TextFile("mpi-stack.sh", text, true)), stack.check(), List.of());
  }

  /** A command's options, each with the value that follows it. */
  private static Map<String, Object> command(String name, CommandLine line) {
    List<String> words = line.arguments();
    List<String> options = new ArrayList<>();
    for (String word : words.subList(1, words.size())) {
      String before = word.startsWith("-") ? "" : options.remove(options.size() - 1) + " ";
      options.add(before + Shell.POSIX.quote(word));
    }
    return Map.of("name", name, "program", words.get(0), "options", Encoded.each(options));
  }
}
