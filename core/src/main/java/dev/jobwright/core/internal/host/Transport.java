package dev.jobwright.core.internal.host;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.Host;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one implementation of {@link Host}. Every command travels as bash code on standard input, so
 * its words depend on neither this JVM's locale nor the user's login shell, and files travel the
 * same way.
 *
 * @param prefix what {@code bash} or {@code ssh} is started through; tests enter a cluster so
 * @param ssh the arguments of {@code ssh}, ending in the destination; empty for this machine
 */
public record Transport(List<String> prefix, List<String> ssh, String directory, Duration timeout)
    implements Host {
  /** The most that is read of a job's logs. */
  public static final int LONGEST_LOG = 16 << 20;

  private static final String READ_SCRIPT = "eval \"$(cat)\"";

  public Transport {
    prefix = List.copyOf(prefix);
    ssh = List.copyOf(ssh);
  }

  public static Transport here() {
    return new Transport(List.of(), List.of(), ".", Duration.ofMinutes(2));
  }

  public static Transport of(Host host) {
    return (Transport) Objects.requireNonNull(host, "host");
  }

  public Transport through(List<String> command) {
    return new Transport(command, ssh, directory, timeout);
  }

  public Transport overSsh(String destination, List<String> options) {
    if (!destination.matches("[^-\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*")) {
      throw Require.invalid(
          "ssh",
          Report.quote(destination) + " is not a destination",
          "write host or user@host, and put options in your ssh configuration");
    }
    return new Transport(
        prefix, Copies.plusAll(options, List.of("-T", "--", destination)), directory, timeout);
  }

  @Override
  public Transport in(String other) {
    Report report = new Report();
    report.text("directory", Require.notBlank("directory", other));
    report.orThrow();
    return new Transport(prefix, ssh, other, timeout);
  }

  @Override
  public Transport withTimeout(Duration other) {
    if (other.compareTo(Duration.ofSeconds(1)) < 0 || other.compareTo(Duration.ofDays(1)) > 0) {
      throw Require.invalid(
          "timeout", other + " is out of range", "give between one second and one day");
    }
    return new Transport(prefix, ssh, directory, other);
  }

  /** Runs a program with exactly these arguments, and no input. */
  public Reply run(String... command) {
    return run(List.of(command));
  }

  /** Runs a program with exactly these arguments, and no input. */
  public Reply run(List<String> command) {
    return shell(command.get(0), Shell.BASH.command(Words.texts(command)));
  }

  /**
   * Runs bash code in the directory, or where the shell starts while that does not exist.
   *
   * @param name what messages call the code
   */
  public Reply shell(String name, String code) {
    String path = pathOf(directory);
    return send(name, "if [[ -d " + path + " ]]; then cd -- " + path + " || exit; fi\n" + code);
  }

  /** The same, making the directory if it does not exist. */
  public Reply shellInNewDirectory(String name, String code) {
    String path = pathOf(directory);
    return send(name, "mkdir -p -- " + path + " && cd -- " + path + " || exit\n" + code);
  }

  /**
   * Writes files into a new folder under {@code .jobwright/}, and makes the folders that logs need.
   *
   * @return the folder's path from the directory; it is unique, and needs no quoting
   */
  public String stage(String name, List<Artifact> files, Collection<String> folders) {
    String folder =
        ".jobwright/" + TextFile.stem(name) + "-" + UUID.randomUUID().toString().substring(24);
    StringBuilder code = new StringBuilder("set -e\n");
    for (String needed : new LinkedHashSet<>(folders)) {
      code.append("mkdir -p -- ").append(Shell.BASH.quote(needed)).append('\n');
    }
    code.append("mkdir -p ").append(folder).append("\ncd ./").append(folder).append('\n');
    shellInNewDirectory("writing the job's files", code + writing(files)).orThrow();
    return folder;
  }

  /** Bash code that writes the files into the current directory. */
  public static String writing(List<Artifact> files) {
    StringBuilder code = new StringBuilder();
    List<String> executables = new ArrayList<>();
    for (Artifact file : files) {
      String name = Shell.BASH.quote("./" + file.name());
      code.append("printf %s ").append(Shell.BASH.quote(file.text())).append(" >" + name + "\n");
      if (file.executable()) {
        executables.add(name);
      }
    }
    if (!executables.isEmpty()) {
      code.append("printf '%s\\0' " + String.join(" ", executables) + " | xargs -0 chmod +x\n");
    }
    return code.toString();
  }

  /** The end of these files, one after another. A file that does not exist counts as empty. */
  public String readLogs(List<String> paths) {
    if (paths.isEmpty()) {
      return "";
    }
    int asked = LONGEST_LOG + 1;
    String log =
        shell(
                "reading the log",
                "set -o pipefail\nfor log in "
                    + Shell.BASH.words(Words.texts(paths))
                    + "; do [[ ! -f $log ]] || tail -c "
                    + asked
                    + " <\"$log\" || exit; done | tail -c "
                    + asked)
            .orThrow();
    return log.getBytes(StandardCharsets.UTF_8).length < asked
        ? log
        : "[earlier output is left out]\n" + log;
  }

  @Override
  public String toString() {
    return ssh.isEmpty() ? "this machine" : ssh.get(ssh.size() - 1);
  }

  /** A leading {@code ~/} means the home directory of the host, which the caller cannot know. */
  private static String pathOf(String directory) {
    return Shell.BASH.path(
        directory.equals("~") || directory.startsWith("~/")
            ? Word.env("HOME").append(directory.substring(1))
            : Word.text(directory));
  }

  /**
   * The marks part the reply from what login scripts print, and the code's status from that of ssh.
   * The braces keep code that arrives only in part from running at all.
   */
  private Reply send(String name, String code) {
    String mark = "jobwright-" + UUID.randomUUID();
    String script =
        "{ echo "
            + mark
            + "; echo "
            + mark
            + " >&2; (\n"
            + code
            + "\n) </dev/null; echo \""
            + mark
            + " $?\"; }\n";
    Subprocess.Output output = Subprocess.run(commandLine(), script, timeout);
    String called = ssh.isEmpty() ? name : name + " on " + this;
    String out = after(mark + "\n", output.out(), "");
    String err = after(mark + "\n", output.err(), output.err());
    Matcher end = Pattern.compile(mark + " (\\d+)\n").matcher(out);
    return end.find()
        ? new Reply(called, Integer.parseInt(end.group(1)), out.substring(0, end.start()), err)
        : new Reply(called, Reply.LOST, out, err.strip() + "\n" + output.trouble());
  }

  private static String after(String mark, String text, String absent) {
    int start = text.indexOf(mark);
    return start < 0 ? absent : text.substring(start + mark.length());
  }

  private List<String> commandLine() {
    List<String> line = new ArrayList<>(prefix);
    if (ssh.isEmpty()) {
      line.addAll(List.of("bash", "-c", READ_SCRIPT));
    } else {
      line.add("ssh");
      line.addAll(ssh);
      // Ending ssh does not end the command at the far side, so that has a limit of its own.
      line.add("timeout -k 5 " + (timeout.toSeconds() + 1) + " bash -l -c '" + READ_SCRIPT + "'");
    }
    return line;
  }
}
