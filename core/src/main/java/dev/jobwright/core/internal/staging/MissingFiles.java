package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a dry run that looks for a job's files on the host, in one call. */
public final class MissingFiles {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> MissingFiles.class.getResourceAsStream(file));

  /** A field that reads its row has a file for each. */
  private static final int MOST_FOR_A_FIELD = 5;

  /** The answers of look_for_files.sh. */
  enum Problem {
    MISSING("does not exist", "put it there, or correct the path"),
    NOT_EXECUTABLE(
        "is not an executable file", "run chmod +x on it, or name its interpreter first"),
    UNREADABLE("is not a file that you can read", "correct the path, or its permissions"),
    EMPTY("is empty", "put the secret into it"),
    CRLF(
        "has Windows line ends, so Linux cannot find the interpreter on its first line",
        "convert it with dos2unix");

    final String message;
    final String remedy;

    Problem(String message, String remedy) {
      this.message = message;
      this.remedy = remedy;
    }
  }

  private final Transport host;
  private final boolean runsOnHost;

  private MissingFiles(Transport host, boolean runsOnHost) {
    this.host = host;
    this.runsOnHost = runsOnHost;
  }

  /** For jobs that run on the host itself. */
  public static MissingFiles on(Transport host) {
    return new MissingFiles(host, true);
  }

  /** For jobs that run on other machines, where an absolute path may lead to other files. */
  public static MissingFiles onLoginNode(Transport host) {
    return new MissingFiles(host, false);
  }

  /**
   * Reports each file that the job could not use: as an error if that is certain. A path with a
   * run-time value other than a leading {@code ${HOME}} is passed over, as are URLs and patterns.
   */
  public void report(List<RequiredFile> files, Report report) {
    List<RequiredFile> known = files.stream().filter(file -> text(file).isPresent()).toList();
    if (known.isEmpty()) {
      return;
    }
    List<String> fields = new ArrayList<>();
    for (RequiredFile file : known) {
      fields.addAll(List.of(file.kind().name(), fromLogin(file)));
    }
    Call call =
        Call.ofFunction("bash", FILES.shell("look_for_files.sh"), List.of("look_for_files"));
    Map<String, Integer> reported = new HashMap<>();
    for (String line : host.in(".").run(call.withInput(fields)).orThrow().lines().toList()) {
      String[] answer = line.split(" ", 2);
      RequiredFile file = known.get(Integer.parseInt(answer[0]));
      if (reported.merge(file.field(), 1, Integer::sum) <= MOST_FOR_A_FIELD) {
        report(file, Problem.valueOf(answer[1]), report);
      }
    }
  }

  private void report(RequiredFile file, Problem problem, Report report) {
    String message =
        Report.quote(file.path())
            + " "
            + problem.message
            + (problem == Problem.MISSING ? " on " + host : "");
    if (file.mayBeMadeEarlier()) {
      report.note(
          RunCode.MISSING_FILE,
          file.field(),
          message,
          "unless what runs earlier provides it, " + problem.remedy);
    } else if (!runsOnHost && Words.leadingText(file.path()).startsWith("/")) {
      report.warning(
          RunCode.MISSING_FILE,
          file.field(),
          message,
          "unless the nodes have their own, " + problem.remedy);
    } else {
      report.error(RunCode.MISSING_FILE, file.field(), message, problem.remedy);
    }
  }

  /** The host's directory is part of the path, since it need not exist before a submission. */
  private String fromLogin(RequiredFile file) {
    String path = text(file).orElseThrow();
    return Words.isRelative(file.path()) ? host.directory() + "/" + path : path;
  }

  /** The path, with {@code ~} for a leading {@code ${HOME}}. */
  private static Optional<String> text(RequiredFile file) {
    WordPart home = Words.parts(Word.env("HOME")).get(0);
    boolean inHome = Words.parts(file.path()).lastIndexOf(home) == 0;
    return Words.replace(
            file.path(), part -> inHome && part.equals(home) ? Word.text("~") : Words.of(part))
        .asText()
        .filter(path -> !path.contains("://") && !path.contains("*"));
  }
}
