package dev.jobwright.condor;

import dev.jobwright.condor.internal.importing.ImportedJobBuilder;
import dev.jobwright.condor.internal.importing.MacroGrowth;
import dev.jobwright.condor.internal.importing.Statement;
import dev.jobwright.condor.internal.importing.StatementReader;
import dev.jobwright.condor.internal.importing.StatementReview;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.ImportCode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Reads submit files as {@code condor_submit} does. It runs nothing and opens no file, not even one
 * that the submit file includes or takes its items from. Immutable and thread-safe.
 *
 * <pre>{@code
 * JobSpec job = CondorImporter.create().parse("train.sub", text).job();
 * }</pre>
 *
 * Commands with a typed form get it, and the others become {@link CondorOptions#commands()}. The
 * job has {@link CondorOptions#defaults()} off, so that it says no more than the file did.
 */
public final class CondorImporter {
  private CondorImporter() {}

  /** An importer. */
  public static CondorImporter create() {
    return new CondorImporter();
  }

  /**
   * Reads a submit file's text. A job with no batch name is named after the file.
   *
   * @throws RefusedException with the lines and reasons, if the job cannot be kept as it is meant
   */
  public Imported parse(String fileName, String text) {
    SourceFile file = new SourceFile(fileName, text);
    List<Statement> statements = StatementReview.effective(StatementReader.read(file), file);
    MacroGrowth.check(statements, file);
    String name = name(statements, file);

    // With every statement native the job equals the file, so its errors are errors of the file.
    JobSpec verbatim = file.located(ImportedJobBuilder.job(name, statements, Set.of(), file));
    List<Diagnostic> findings = Condor.create().check(verbatim);
    if (findings.stream().anyMatch(Diagnostic::isError)) {
      return file.finish(verbatim, findings);
    }
    JobSpec job =
        file.located(ImportedJobBuilder.job(name, statements, typeable(name, statements), file));
    if (job.steps().isEmpty()) {
      file.note(
          ImportCode.NOT_CARRIED_OVER,
          statements.stream()
              .filter(statement -> statement.key().equals("executable"))
              .mapToInt(Statement::line)
              .findFirst()
              .orElse(0),
          "what the job runs depends on HTCondor's macros, conditions or universe and stays native,"
              + " so the job renders only for HTCondor",
          "for another target, give it a \"command\" in place of executable and arguments");
    }
    return file.finish(job, Condor.create().check(job));
  }

  /** The parts that can be typed together. */
  private static Set<ImportedJobBuilder.Topic> typeable(String name, List<Statement> statements) {
    Set<ImportedJobBuilder.Topic> topics = EnumSet.allOf(ImportedJobBuilder.Topic.class);
    if (survivesRendering(name, statements, topics)) {
      return topics;
    }
    topics.clear();
    for (ImportedJobBuilder.Topic topic : ImportedJobBuilder.Topic.values()) {
      topics.add(topic);
      if (!survivesRendering(name, statements, topics)) {
        topics.remove(topic);
      }
    }
    return topics;
  }

  /**
   * Typed fields work together, and may bring a wrapper or further commands with them. So these
   * topics are typed only if the rendered file is read back as the same job.
   */
  private static boolean survivesRendering(
      String name, List<Statement> statements, Set<ImportedJobBuilder.Topic> topics) {
    try {
      JobSpec job = ImportedJobBuilder.job(name, statements, topics, new SourceFile("", ""));
      Artifacts rendered = Condor.create().batch(job);
      SourceFile again = new SourceFile("", rendered.main().text());
      return rendered.files().size() == 1
          && ImportedJobBuilder.job(name, StatementReader.read(again), topics, again).equals(job);
    } catch (RefusedException e) {
      return false;
    }
  }

  private static String name(List<Statement> statements, SourceFile file) {
    return statements.stream()
        .filter(statement -> statement.key().equals("batch_name"))
        .map(statement -> statement.value().replace("\"", "").strip())
        .filter(name -> name.matches("[\\w .-]{1,200}"))
        .reduce((earlier, later) -> later)
        .orElseGet(() -> file.baseName().replaceFirst("(?<=\\S)\\.[^.]*$", ""));
  }
}
