package dev.jobwright.benchmarks;

import dev.jobwright.core.internal.host.Transport;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each aim's benchmark, and prints the table that docs/performance.md begins with. */
public final class Aims {
  private record Aim(String part, String benchmark, String work, String baseline, double most) {}

  private static final List<String> PARTS =
      List.of("cold", "warm", "scale", "poll", "submit", "transfer");

  private static final List<String> ON_THE_TEST_BED = List.of("submit", "transfer");

  private static final List<Aim> TIMED =
      List.of(
          new Aim(
              "cold",
              "ColdStartBenchmark.inTurns",
              "`bin/jobwright render`, cold",
              "an empty JVM",
              6),
          new Aim("warm", "RenderBenchmark.inTurns", "A warm render", "a bare template", 2),
          new Aim(
              "warm",
              "RenderBenchmark.onTwoThreads",
              "10,000 renders on two threads",
              "on one",
              0.59),
          new Aim("scale", "ScaleBenchmark.rows", "A job of 100,000 rows", "10,000", 12),
          new Aim("scale", "ScaleBenchmark.sweep", "100,000 separate jobs", "10,000", 12),
          new Aim("scale", "ScaleBenchmark.dag", "An HTCondor DAG of 100,000 jobs", "10,000", 12),
          new Aim(
              "scale", "ScaleBenchmark.workflow", "A Slurm workflow of 50,000 jobs", "5,000", 12),
          new Aim(
              "scale", "ScaleBenchmark.nodeGroups", "A site of 10,000 node groups", "1,000", 12),
          new Aim(
              "submit",
              "SubmitBenchmark.inTurns",
              "Submitting 400 jobs",
              "a loop of `sbatch`",
              1.25),
          new Aim("transfer", "TransferBenchmark.up", "Uploading 1 GiB", "`scp`", 1.5),
          new Aim("transfer", "TransferBenchmark.down", "Downloading 1 GiB", "`scp`", 1.5));

  private Aims() {}

  /** Takes the parts to run; all if there are none. Runs from the root of the checkout. */
  public static void main(String[] args) throws IOException, RunnerException {
    List<String> parts = args.length == 0 ? PARTS : List.of(args);
    if (!PARTS.containsAll(parts)) {
      System.err.println("usage: benchmarks/run [" + String.join("|", PARTS) + "]...");
      System.exit(2);
    }
    printRow("Work", "Takes", "Baseline", "Ratio", "Aim", "Met");
    System.out.println("|---|--:|--:|--:|--:|---|");
    for (String part : parts) {
      if (ON_THE_TEST_BED.contains(part) && !testBedIsUp()) {
        System.err.println("skipped " + part + ": it needs root, and testbed/testbed up");
      } else if (part.equals("poll")) {
        for (String scheduler : PollCount.SCHEDULERS) {
          count(scheduler);
        }
      } else {
        for (Aim aim : TIMED.stream().filter(one -> one.part().equals(part)).toList()) {
          time(aim);
        }
      }
    }
  }

  private static void time(Aim aim) throws RunnerException {
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(aim.benchmark() + "$")
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    double calls = total(result, "calls");
    double work = total(result, "workMillis") / calls;
    double baseline = total(result, "baselineMillis") / calls;
    printRow(
        aim.work(),
        duration(work),
        aim.baseline() + ": " + duration(baseline),
        rounded(work / baseline),
        "at most " + rounded(aim.most()),
        work / baseline <= aim.most() ? "yes" : "no");
  }

  private static void count(String scheduler) throws IOException {
    PollCount many = count(scheduler, 10_000);
    PollCount few = count(scheduler, 10);
    printRow(
        "One poll of 10,000 jobs, " + scheduler,
        many.toString(),
        "10 jobs: " + few,
        String.format(
            Locale.ROOT,
            "%.1f",
            (double) (many.logins() + many.commands()) / (double) (few.logins() + few.commands())),
        "the same",
        many.logins() == few.logins() && many.commands() == few.commands() ? "yes" : "no");
  }

  private static PollCount count(String scheduler, int jobs) throws IOException {
    Path home = Files.createTempDirectory("jobwright-poll");
    try {
      return PollCount.of(scheduler, jobs, home);
    } finally {
      Transport.here().delete(home.toString());
    }
  }

  private static boolean testBedIsUp() {
    return Transport.here().exec("testbed/testbed", "run", "true").succeeded();
  }

  private static double total(RunResult result, String counter) {
    return Objects.requireNonNull(result.getSecondaryResults().get(counter), counter).getScore();
  }

  private static String duration(double millis) {
    if (millis < 1) {
      return rounded(millis * 1000) + " µs";
    }
    return millis < 1000 ? rounded(millis) + " ms" : rounded(millis / 1000) + " s";
  }

  private static String rounded(double number) {
    return BigDecimal.valueOf(number)
        .round(new MathContext(3))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static void printRow(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
