package dev.jobwright.slurm;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Scripts that play Slurm's commands, and note their calls. At first they print nothing. */
public final class StandIns {
  static final String HEADING = "JobID|JobIDRaw|Submit|State|ExitCode|Reason|";

  private final Path directory;

  public StandIns(Path directory) {
    Processes.assumeInstalled("bash");
    this.directory = directory;
    List.of("sbatch", "squeue", "sacct", "scancel", "sdiag").forEach(name -> stub(name, ""));
  }

  public Transport host(String... variables) {
    List<String> env = List.of("env", "PATH=" + directory + ":" + System.getenv("PATH"));
    return Transport.here()
        .through(Copies.plusAll(env, List.of(variables)))
        .in(directory.toString());
  }

  SlurmScheduler client() {
    return SlurmScheduler.create().via(host());
  }

  public void stub(String name, String code) {
    try {
      Path file = directory.resolve(name);
      Files.writeString(file, "#!/bin/bash\necho \"" + name + " $*\" >>calls\n" + code + "\n");
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void prints(String name, String... lines) {
    stub(name, "cat <<'END'\n" + String.join("\n", lines) + "\nEND");
  }

  void fails(String name, String error) {
    stub(name, "cat >&2 <<'END'\n" + error + "\nEND\nexit 1");
  }

  void noAccounting() {
    fails("sacct", "Slurm accounting storage is disabled");
  }

  /** Each row is {@code ID[=RAW_ID][@SUBMITTED]|STATE|EXIT|REASON}. */
  void queue(String... rows) {
    prints("squeue", table(rows));
  }

  /** The rows are as for {@link #queue}, without the reason. */
  void accounts(String... rows) {
    prints("sacct", table(rows));
  }

  List<String> calls(String program) {
    return Processes.read(directory.resolve("calls"))
        .lines()
        .filter(line -> line.startsWith(program))
        .toList();
  }

  private static String[] table(String... rows) {
    List<String> lines = new ArrayList<>(List.of(HEADING));
    for (String row : rows) {
      String job = row.substring(0, row.indexOf('|'));
      String submitted = job.contains("@") ? job.replaceAll(".*@", "") : "4000000000";
      String id = job.replaceAll("[=@].*", "");
      String raw = job.contains("=") ? job.replaceAll(".*=|@.*", "") : id.replaceAll("[_+].*", "");
      lines.add(id + "|" + raw + "|" + submitted + row.substring(job.length()) + "|");
    }
    return lines.toArray(String[]::new);
  }
}
