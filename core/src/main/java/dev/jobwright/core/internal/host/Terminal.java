package dev.jobwright.core.internal.host;

import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Starts a program on a host with this process's own standard streams, and so its terminal. */
public final class Terminal {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Terminal.class.getResourceAsStream(file));

  /**
   * The input is the user's, so the code travels as an argument. It is escaped, and so depends on
   * neither this JVM's locale nor the quoting of the login shell.
   */
  private static final String BOOTSTRAP = "printf -v code %b $1; IFS=; set -f; eval $code";

  private Terminal() {}

  /** Starts it in the host's directory, which is made if it is missing. It has no timeout. */
  public static Process start(Transport host, List<String> command) throws IOException {
    List<String> line = new ArrayList<>(host.prefix());
    String code = escaped("unset IFS; set +f\n" + script(host, command));
    if (host.isRemote()) {
      line.add("ssh");
      line.addAll(host.sshWithTerminal());
      line.add("bash --norc -p -c '" + BOOTSTRAP + "' bash '" + code + "'");
    } else {
      line.addAll(List.of("bash", "--norc", "-p", "-c", BOOTSTRAP, "bash", code));
    }
    return new ProcessBuilder(line).inheritIO().start();
  }

  private static String script(Transport host, List<String> command) {
    String enter =
        FILES
            .shell("create-directory.sh")
            .replace("DIRECTORY", Shell.BASH.path(host.directoryWord()));
    String start =
        "set -- "
            + Shell.BASH.words(Words.texts(command))
            + "\n"
            + FILES.shell("terminal.sh").replace("ENTER", enter);
    return host.isRemote()
        ? FILES.shell("terminal-login.sh").replace("CODE", Shell.BASH.quote(start))
        : start;
  }

  private static String escaped(String code) {
    StringBuilder out = new StringBuilder();
    for (byte b : code.getBytes(StandardCharsets.UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || "-_./=:,".indexOf(b) >= 0)) {
        out.append((char) b);
      } else {
        out.append("\\x").append(HexFormat.of().toHexDigits(b));
      }
    }
    return out.toString();
  }
}
