package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * A host whose PBS commands repeat replies. The files beside this class were recorded from OpenPBS
 * 23.06, as were the errors in the tests unless they say otherwise.
 */
final class Replies {
  private static final ResourceFiles FILES = ResourceFiles.of(Replies.class::getResourceAsStream);

  private final Path folder;

  Replies(Path folder) {
    this.folder = folder;
    for (String command :
        List.of("qstat", "qselect", "qsub", "qdel", "qhold", "qrls", "qalter", "pbsnodes")) {
      write(command, "#!/bin/bash\n" + FILES.shell("reply.sh"));
      try {
        Files.setPosixFilePermissions(
            folder.resolve(command), PosixFilePermissions.fromString("rwx------"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    says("qstat--version", "pbs_version = 23.06.06\n");
    fails("qstat-x", 0, "qstat: PBS is not configured to maintain job history 9999.head\n");
  }

  static String recorded(String name) {
    return FILES.text(name + ".txt");
  }

  /** The call is a command's name, for qstat with the option that sets the call apart. */
  Replies says(String call, String out) {
    return reply(call, 0, out, "");
  }

  Replies fails(String call, int status, String err) {
    return reply(call, status, "", err);
  }

  Replies reply(String call, int status, String out, String err) {
    write(call + ".out", out);
    write(call + ".err", err);
    write(call + ".status", Integer.toString(status));
    return this;
  }

  Transport host() {
    return Transport.here()
        .through(
            List.of(
                "env",
                "PATH=" + folder + ":" + System.getenv("PATH"),
                "HOME=" + folder,
                "XDG_STATE_HOME="))
        .in(folder.toString());
  }

  /** The calls of this command so far. */
  List<String> calls(String command) throws IOException {
    return Files.readAllLines(folder.resolve("calls")).stream()
        .filter(call -> call.startsWith(command + " "))
        .toList();
  }

  private void write(String name, String text) {
    try {
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
