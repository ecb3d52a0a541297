package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Stand-ins for Grid Engine's programs, which give replies that were recorded from 8.1.9. */
record RecordedCluster(Path folder) {
  static String recorded(String name) {
    return ResourceFiles.of(RecordedCluster.class::getResourceAsStream).text(name);
  }

  RecordedCluster {
    for (String name : List.of("list.xml", "held.xml", "details.xml", "unknown.xml")) {
      write(folder.resolve(name), recorded(name));
    }
  }

  Transport host() {
    program(
        "qstat",
        """
        case $* in
          *'-s prs'*) cat list.xml;;
          *'-s h'*) cat held.xml;;
          *-j*5[14]*) cat details.xml;;
          *) cat unknown.xml;;
        esac\
        """);
    program("qconf", "echo 'qname all.q'; echo 'h_rt INFINITY'");
    List.of("qdel", "qhold", "qacct").forEach(name -> program(name, "true"));
    return Transport.here()
        .through(
            List.of(
                "env",
                "SGE_ROOT=" + folder,
                "SGE_CELL=default",
                "XDG_STATE_HOME=" + folder,
                "PATH=" + folder + ":/usr/bin:/bin"))
        .in(folder.toString());
  }

  /** Each call is noted in the file "calls". */
  void program(String name, String shell) {
    file(name, "#!/bin/sh\necho \"" + name + " $*\" >>calls\n" + shell + "\n")
        .toFile()
        .setExecutable(true);
  }

  Path file(String name, String text) {
    return write(folder.resolve(name), text);
  }

  List<String> calls(String program) throws IOException {
    return Files.readAllLines(folder.resolve("calls")).stream()
        .filter(line -> line.startsWith(program + " "))
        .toList();
  }

  private static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
