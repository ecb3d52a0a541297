package dev.jobwright.sdk.fuzz;

import dev.jobwright.core.JobRenderer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.gridengine.GridEngine;
import dev.jobwright.gridengine.GridEngineImporter;
import dev.jobwright.pbs.Pbs;
import dev.jobwright.pbs.PbsImporter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/**
 * A Jazzer target: a script for PBS or Grid Engine is refused, or becomes a job that renders. The
 * rendered directives, imported and rendered again, stay the same.
 */
public final class QsubScriptFuzzer {
  private QsubScriptFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String script = new String(input, StandardCharsets.UTF_8);
    if (script.contains("#PBS")) {
      check(script, text -> PbsImporter.create().parse("fuzz.sh", text).job(), Pbs.create());
    } else {
      check(
          script,
          text -> GridEngineImporter.create().parse("fuzz.sh", text).job(),
          GridEngine.create());
    }
  }

  private static void check(
      String script, Function<String, JobSpec> importer, JobRenderer renderer) {
    JobSpec job;
    try {
      job = importer.apply(script);
    } catch (RefusedException e) {
      return;
    }
    Accepted.exercise(job);
    // The body is left out, because each rendering wraps it again.
    List<String> first = directives(renderer, job);
    JobSpec again = importer.apply("#!/bin/bash\n" + String.join("\n", first) + "\ntrue\n");
    List<String> second = directives(renderer, again);
    if (!first.stream().sorted().toList().equals(second.stream().sorted().toList())) {
      throw new AssertionError(first + "\nwas imported and rendered as\n" + second);
    }
  }

  private static List<String> directives(JobRenderer renderer, JobSpec job) {
    return renderer
        .render(job)
        .main()
        .text()
        .lines()
        .skip(1)
        .takeWhile(line -> line.startsWith("#$ ") || line.startsWith("#PBS "))
        // These name PBS's own messages. The body opens the job's logs.
        .filter(line -> !line.matches("(?s)#PBS -[eR] .*"))
        .toList();
  }
}
