package dev.jobwright.cli;

import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs the command line on this machine, with engines that first enter a test bed. */
final class BedCli {
  /** With the tools that Apptainer needs for SIF files. */
  static final String PATH = "/usr/local/bin:/usr/bin:/usr/sbin:/opt/apptainer/bin";

  private final TestBed bed;
  private final Path bin;
  private final Path tmp;

  BedCli(TestBed bed, String... engines) throws IOException {
    this.bed = bed;
    bin = Files.createDirectories(bed.directory().resolve("bin"));
    tmp = Files.createDirectories(bed.directory().resolve("tmp"));
    for (String engine : engines) {
      // The command line runs as root, and keeps its folder to itself.
      bed.write(
          "bin/" + engine,
          "#!/bin/sh\nchmod -R a+rX \"$TMPDIR\"\nexec %s env PATH=%s %s \"$@\"\n"
              .formatted(Shell.POSIX.words(Words.texts(bed.entrance(false))), PATH, engine));
    }
  }

  /** Where the command line keeps its temporary files. */
  Path tmp() {
    return tmp;
  }

  Outcome run(String... args) {
    Map<String, String> env =
        Map.of("PATH", bin + ":" + System.getenv("PATH"), "TMPDIR", tmp.toString());
    return Processes.run(bed.directory(), env, "", RunCommandsTest.command(args));
  }
}
