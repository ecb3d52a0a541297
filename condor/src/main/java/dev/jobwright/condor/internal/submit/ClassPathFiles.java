package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The staged jars of a job's Java steps. Where HTCondor moves them, they arrive at the top of the
 * sandbox, and their names cannot collide. A relative class path is a {@link NeededFile}.
 */
final class ClassPathFiles {
  private ClassPathFiles() {}

  /** Each jar once. Reports the absolute paths that do not travel. */
  static List<TransferPath> in(SubmitContext context, boolean expectsTransfer) {
    Map<String, TransferPath> jars = new LinkedHashMap<>();
    List<Step> steps = context.job().steps();
    for (int i = 0; i < steps.size(); i++) {
      Optional<JavaMain> main = steps.get(i).javaMain();
      String field = Jobs.stepField(i) + "java.classPath";
      List<String> paths = main.map(JavaMain::classPath).orElse(List.of());
      if (main.flatMap(StagedJars::of).isPresent()) {
        paths.forEach(path -> jars.putIfAbsent(path, new TransferPath(field, Word.text(path))));
      } else if (expectsTransfer) {
        paths.stream()
            .filter(path -> path.startsWith("/"))
            .findFirst()
            .ifPresent(path -> warn(context.report(), field, path));
      }
    }
    return List.copyOf(jars.values());
  }

  private static void warn(Report report, String field, String path) {
    report.warning(
        CoreCode.MISSING_VALUE,
        field,
        Report.quote(path) + " travels to the node only if Jobwright submits the job",
        "for a submit file that is used by hand, give a path below the job's directory");
  }
}
