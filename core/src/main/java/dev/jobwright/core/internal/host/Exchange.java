package dev.jobwright.core.internal.host;

import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * One try of a call: starts a bash of our own on the host, and reads its reply. Code and data
 * travel on standard input, so their words depend on neither this JVM's locale nor the login shell.
 */
final class Exchange {
  /**
   * A shell that ~/.bashrc has started in place of ours would run the input. It meets these lines
   * first. There are several, since a prompt in that file may read some.
   */
  private static final String PREAMBLE = "exit\n".repeat(16) + "jobwright\n";

  /** Skips the preamble. It has no double quote, which a JVM on Windows would lose. */
  private static final String BOOTSTRAP =
      "while read -r line; do [[ $line = jobwright ]] && exec $BASH --norc -p -s; done";

  private static final int INPUT_CHUNK = 1 << 16;

  // Not templates: loading FreeMarker would make a status query much slower to start.
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Exchange.class.getResourceAsStream(file));
  private static final String LOGIN = FILES.shell("login.sh") + "\n";
  private static final String SEND = FILES.shell("send.sh") + "\n";
  private static final String ENTER_DIRECTORY = FILES.shell("enter-directory.sh");
  private static final String CREATE_DIRECTORY = FILES.shell("create-directory.sh");

  private final Transport host;
  private final Call call;
  private final Optional<Dialogue> dialogue;
  private final String mark = "jobwright-" + UUID.randomUUID();
  private final Subprocess process;
  private final MarkedOutput out;
  private final MarkedOutput err;

  Exchange(Transport host, Call call, Optional<Dialogue> dialogue) {
    this.host = host;
    this.call = call;
    this.dialogue = dialogue;
    this.process = new Subprocess(host.timeout(), /* stopsItself= */ showsProgress());
    Consumer<String> restart = line -> process.restartTimeout();
    this.out = new MarkedOutput(mark, call.progress().map(restart::andThen), process::dismiss);
    this.err = new MarkedOutput(mark, Optional.empty(), () -> {});
  }

  /**
   * Runs the call.
   *
   * @param hasAnswered whether this host has answered an earlier call
   */
  Reply run(boolean hasAnswered) {
    Subprocess.Exit exit =
        dialogue.isPresent()
            ? new DialogueStreams(dialogue.get(), process, out, err).run(commandLine(), script())
            : process.run(commandLine(), input(), out, err);
    out.stopListening();
    String name = host.isRemote() ? call.name() + " on " + host : call.name();
    String errors = err.hasStarted() ? err.reply(StandardCharsets.UTF_8) : err.all();
    if (out.isComplete() && out.lastWord().matches("\\d{1,3}")) {
      return new Reply(name, Integer.parseInt(out.lastWord()), out.reply(call.charset()), errors);
    }
    String said = (errors.strip() + "\n" + exit.trouble()).strip();
    if (exit.status() == Subprocess.Exit.NOT_STARTED) {
      return new Reply(name, Reply.BLOCKED, "", said);
    }
    if (host.isRemote() && !out.hasStarted() && !err.hasStarted()) {
      boolean inProfile = err.lastWord().equals("login");
      return new LoginFailure(name, exit.status(), said, inProfile, hasAnswered).reply();
    }
    return new Reply(name, Reply.LOST, out.reply(call.charset()), said);
  }

  private boolean showsProgress() {
    return call.progress().isPresent() || dialogue.isPresent();
  }

  private List<String> commandLine() {
    List<String> line = new ArrayList<>(host.prefix());
    if (host.isRemote()) {
      line.add("ssh");
      line.addAll(host.ssh());
      line.add("bash --norc -p -c '" + BOOTSTRAP + "'");
    } else {
      line.addAll(List.of("bash", "--norc", "-p", "-c", BOOTSTRAP));
    }
    return line;
  }

  private String script() {
    // Killing ssh does not kill the remote command, so that gets a timeout of its own.
    String limit = host.isRemote() ? "timeout -k 5 " + (host.timeout().toSeconds() + 1) : "";
    boolean forEachCommand = showsProgress();
    String login = host.isRemote() ? LOGIN.replace("TIME_LIMIT", forEachCommand ? "" : limit) : "";
    String enter =
        (call.createsDirectory() ? CREATE_DIRECTORY : ENTER_DIRECTORY)
            .replace("DIRECTORY", Shell.BASH.path(host.directoryWord()));
    // The code goes in last, since it may itself contain any of these words.
    return (PREAMBLE + login + SEND.replace("TIME_LIMIT", forEachCommand ? limit : ""))
        .replace("MARK", mark)
        .replace("CODE", enter + "\n" + call.code());
  }

  /** Made piece by piece, since it may be large. Sending a piece counts as progress. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
  private InputStream input() {
    Iterator<String> fields = call.input().iterator();
    Enumeration<InputStream> chunks =
        new Enumeration<>() {
          @Override
          public boolean hasMoreElements() {
            return fields.hasNext();
          }

          @Override
          public InputStream nextElement() {
            process.restartTimeout();
            StringBuilder chunk = new StringBuilder();
            while (fields.hasNext() && chunk.length() < INPUT_CHUNK) {
              chunk.append(fields.next()).append('\0');
            }
            return bytes(chunk.toString());
          }
        };
    return new SequenceInputStream(bytes(script()), new SequenceInputStream(chunks));
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }
}
