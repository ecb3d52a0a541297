package dev.jobwright.sdk.files;

import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.Importer;
import dev.jobwright.sdk.SpecFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Offers excessive input to each reader, and prints the name, the code and the milliseconds. */
final class ExcessiveInput {
  private static final int NEARLY_LARGEST = (4 << 20) - 100;
  private static final String SCRIPT = "#!/bin/bash\n";

  /** The first word names the reader. */
  static final Map<String, Supplier<String>> CASES = cases();

  private ExcessiveInput() {}

  public static void main(String[] names) throws IOException {
    Path file = Path.of("input");
    for (String name : names) {
      Files.writeString(file, CASES.get(name).get());
      long start = System.nanoTime();
      String outcome = "accepted";
      try {
        if (name.startsWith("yaml")) {
          SpecFiles.create().readJob(file);
        } else {
          Importer.create().read(file);
        }
      } catch (RefusedException e) {
        outcome = e.errors().get(e.errors().size() - 1).code();
      }
      System.out.println(name + " " + outcome + " " + (System.nanoTime() - start) / 1_000_000);
    }
  }

  private static Map<String, Supplier<String>> cases() {
    Map<String, Supplier<String>> cases = new LinkedHashMap<>();
    cases.put("yaml-oversized", () -> "shell: " + "x".repeat(20 << 20));
    cases.put("yaml-nested-flow", () -> filled("x-a: ", "["));
    cases.put("yaml-nested-block", () -> filled("x-a:\n", "- "));
    cases.put("yaml-many-values", () -> filled("command:\n", "- a\n"));
    cases.put("yaml-alias-bomb", () -> doubling("x-0: &a0 [a]\n", "x-N: &aN [*aM, *aM]\n"));
    cases.put(
        "yaml-merge-bomb", () -> doubling("x-0: &a0 {a: b}\n", "x-N: &aN {<<: [*aM, *aM]}\n"));
    cases.put("slurm-oversized", () -> SCRIPT + "x".repeat(20 << 20));
    cases.put("slurm-many-lines", () -> filled(SCRIPT, "#SBATCH -H\n"));
    cases.put("slurm-many-words", () -> filled(SCRIPT + "#SBATCH", " -H"));
    cases.put("slurm-many-letters", () -> filled(SCRIPT + "#SBATCH -", "H"));
    cases.put("slurm-many-components", () -> filled(SCRIPT, "#SBATCH hetjob\n"));
    cases.put("slurm-many-errors", () -> filled(SCRIPT, "#SBATCH '\n"));
    cases.put("gridengine-many-lines", () -> filled("", "#$ -V\n"));
    cases.put("pbs-many-letters", () -> filled("#PBS -", "V"));
    cases.put("pbs-many-chunks", () -> filled("#PBS -l select=", "1+"));
    cases.put("pbs-continued", () -> filled("#PBS -V \\\n", "-V \\\n"));
    cases.put("condor-oversized", () -> "executable = " + "x".repeat(20 << 20));
    cases.put("condor-many-statements", () -> filled("", "queue\n"));
    cases.put("condor-many-items", () -> filled("queue a from (\n", "a\n"));
    cases.put("condor-many-references", () -> "executable = " + "$(a)".repeat(50_000));
    cases.put("condor-many-errors", () -> filled("queue\n", "?\n"));
    cases.put("condor-nested-conditions", () -> filled("queue\n", "if a\n"));
    cases.put("condor-nested-expression", () -> "executable = a\nrank = " + "(".repeat(200_000));
    cases.put("condor-nested-macros", () -> "executable = " + "$(".repeat(100_000));
    cases.put("condor-long-statement", () -> filled("executable = ", "a \\\n"));
    cases.put(
        "condor-macro-bomb",
        () -> doubling("a0 = a\n", "aN = $(aM)$(aM)\n") + "executable = $(a60)\nqueue\n");
    cases.put(
        "condor-self-bomb",
        () -> doubling("a = a\n", "a = $(a)$(a)\n") + "executable = $(a)\nqueue\n");
    cases.put("condor-macro-cycle", () -> "a = $(b)\nb = $(a)\nexecutable = $(a)\nqueue\n");
    return cases;
  }

  private static String filled(String start, String piece) {
    return start + piece.repeat(NEARLY_LARGEST / piece.length());
  }

  /** Sixty lines, of which number N reads number M, the one before it, twice. */
  private static String doubling(String first, String line) {
    return IntStream.rangeClosed(1, 60)
        .mapToObj(n -> line.replace("N", "" + n).replace("M", "" + (n - 1)))
        .collect(Collectors.joining("", first, ""));
  }
}
