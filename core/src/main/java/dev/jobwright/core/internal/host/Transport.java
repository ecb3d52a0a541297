package dev.jobwright.core.internal.host;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.Host;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one implementation of {@link Host}. Every command travels as bash code on standard input, so
 * its words depend on neither this JVM's locale nor the user's login shell, and files travel the
 * same way.
 *
 * @param prefix a command that wraps {@code bash} or {@code ssh}; tests use it to enter a cluster
 * @param ssh the arguments of {@code ssh}, ending in the destination; empty for this machine
 */
public record Transport(List<String> prefix, List<String> ssh, String directory, Duration timeout)
    implements Host {
  /** The most bytes that are read of a job's logs. */
  static final int LONGEST_LOG = 16 << 20;

  private static final String READ_SCRIPT = "eval \"$(cat)\"";

  private static final ResourceFiles FILES = ResourceFiles.of(Transport.class::getResourceAsStream);

  // Every command needs these, and loading FreeMarker would make a status query much slower to
  // start.
  private static final String SEND = FILES.shell("send.sh") + "\n";
  private static final String ENTER_DIRECTORY = FILES.shell("enter-directory.sh");
  private static final String CREATE_DIRECTORY = FILES.shell("create-directory.sh");

  /** Loaded only when files are written. */
  private static final class Layouts {
    static final Layout STAGE = Layout.load(FILES, "stage.ftl");
    static final Layout WRITE_FILES = Layout.load(FILES, "write-files.ftl");
  }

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
   * Runs bash code in the directory. If that does not exist yet, it runs where the shell starts.
   *
   * @param name the code's name in messages
   */
  public Reply shell(String name, String code) {
    return send(name, withDirectory(ENTER_DIRECTORY) + code);
  }

  /** Like {@link #shell}, but creates the directory if it does not exist. */
  public Reply shellInNewDirectory(String name, String code) {
    return send(name, withDirectory(CREATE_DIRECTORY) + code);
  }

  /**
   * Writes files into a new directory under {@code .jobwright/}, and creates the logs' directories.
   *
   * @return the new directory's relative path; it is unique, and needs no quoting
   */
  public String stage(String name, List<Artifact> files, Collection<String> logDirectories) {
    String created =
        ".jobwright/" + TextFile.stem(name) + "-" + UUID.randomUUID().toString().substring(24);
    Map<String, Object> values =
        Map.of(
            "logDirectories", logDirectories.stream().distinct().map(Transport::quoted).toList(),
            "directory", new Encoded(created),
            "writeFiles", new Encoded(writing(files)));
    shellInNewDirectory("writing the job's files", Layouts.STAGE.code(values, Shell.BASH))
        .orThrow();
    return created;
  }

  /** Bash code that writes the files into the current directory. */
  public static String writing(List<Artifact> files) {
    List<Map<String, Encoded>> written = new ArrayList<>();
    List<Encoded> executables = new ArrayList<>();
    for (Artifact file : files) {
      Encoded path = quoted("./" + file.name());
      written.add(Map.of("path", path, "text", quoted(file.text())));
      if (file.executable()) {
        executables.add(path);
      }
    }
    return Layouts.WRITE_FILES.render(
        Map.of("files", written, "executables", executables), new ShellQuoting(Shell.BASH));
  }

  /** The end of these files, one after another. A file that does not exist counts as empty. */
  public String readLogs(List<String> paths) {
    if (paths.isEmpty()) {
      return "";
    }
    // One byte more than the limit shows whether anything is left out.
    int bytes = LONGEST_LOG + 1;
    List<String> call = Copies.plusAll(List.of("read_logs", Integer.toString(bytes)), paths);
    String code = FILES.shell("read_logs.sh") + "\n" + Shell.BASH.command(Words.texts(call));
    String log = shell("reading the log", code).orThrow();
    return log.getBytes(StandardCharsets.UTF_8).length < bytes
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

  private static Encoded quoted(String text) {
    return new Encoded(Shell.BASH.quote(text));
  }

  private String withDirectory(String line) {
    return line.replace("DIRECTORY", pathOf(directory)) + "\n";
  }

  private Reply send(String name, String code) {
    String mark = "jobwright-" + UUID.randomUUID();
    // The code goes in last, since it may itself contain the word MARK.
    String script = SEND.replace("MARK", mark).replace("CODE", code);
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
      // Killing ssh does not kill the remote command, so that gets its own timeout.
      line.add("timeout -k 5 " + (timeout.toSeconds() + 1) + " bash -l -c '" + READ_SCRIPT + "'");
    }
    return line;
  }
}
