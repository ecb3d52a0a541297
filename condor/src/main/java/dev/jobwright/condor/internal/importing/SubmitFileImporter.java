package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.CondorImporter;
import dev.jobwright.core.Imported;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.ImportCode;
import java.util.regex.Pattern;

/** Recognises submit files among the files to import. */
public final class SubmitFileImporter implements FileImporter {
  private static final Pattern SUBMIT_COMMAND =
      Pattern.compile(
          "(?imd)^[\\uFEFF \\t]*+(?:queue(?!\\S)(?![ \\t]*+=)"
              + "|(?:executable|universe|docker_image|container_image)[ \\t]*+=)");
  private static final Pattern QUEUE = Pattern.compile("(?imd)^[ \\t]*+queue(?!\\S)(?![ \\t]*+=)");
  private static final Pattern DAG_NODE =
      Pattern.compile("(?imd)^[ \\t]*+(?:JOB|SPLICE|SUBDAG)[ \\t]++[^=\\s]++[ \\t]++[^=\\s]");

  @Override
  public String description() {
    return "a submit file, which has an executable or a queue statement";
  }

  /** A script may set a variable named executable, and a submit file may begin with #!. */
  @Override
  public Match match(String text) {
    if (QUEUE.matcher(text).find()) {
      return Match.STATEMENT;
    }
    boolean possible =
        !FileImporter.isScript(text) && (SUBMIT_COMMAND.matcher(text).find() || isDag(text));
    return possible ? Match.POSSIBLE : Match.NONE;
  }

  @Override
  public Imported parse(String fileName, String text) {
    if (isDag(text)) {
      throw new SourceFile(fileName, "")
          .refusal(
              ImportCode.WRONG_TYPE,
              0,
              "this is a DAG, which is not one job",
              "import the submit files that it names, and join them in a workflow");
    }
    return CondorImporter.create().parse(fileName, text);
  }

  private static boolean isDag(String text) {
    return !FileImporter.isScript(text) && DAG_NODE.matcher(text).find();
  }
}
