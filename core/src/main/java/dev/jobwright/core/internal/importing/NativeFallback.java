package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.CoreCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Typed fields are checked more strictly than a scheduler checks its own files. So a setting whose
 * typed form the renderer refuses is imported as a native option, which is passed on unchanged.
 */
public final class NativeFallback {
  private NativeFallback() {}

  /**
   * Builds the job repeatedly, until the renderer refuses no further field.
   *
   * @param nativeField the job's field for native options, such as {@code slurm.options}
   * @param build makes the job, given the fields that must stay unset
   * @param check gives all that the renderer reports about a job
   */
  public static Imported importJob(
      SourceFile file,
      String nativeField,
      Function<Set<String>, JobSpec> build,
      Function<JobSpec, List<Diagnostic>> check) {
    Set<String> keptNative = new HashSet<>();
    while (true) {
      JobSpec job = file.located(build.apply(keptNative));
      List<Diagnostic> findings = check.apply(job);
      List<Diagnostic> errors = findings.stream().filter(Diagnostic::isError).toList();
      if (!keptNative.addAll(errors.stream().map(Diagnostic::field).toList())) {
        return file.finish(job, findings);
      }
      for (Diagnostic error : errors) {
        if (!error.field().contains(nativeField)) {
          file.warning(
              CoreCode.CONFLICT,
              error.line().orElse(0),
              error.message(),
              "check the directive, which is kept as it is under " + nativeField);
        }
      }
    }
  }
}
