package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.slurm.internal.render.SubmitScript;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One submission of a job or workflow. Its scripts lie in a folder of a unique name, by which a job
 * is found in the queue if the reply to {@code sbatch} is lost. Nothing is ever submitted twice.
 */
public final class Submission {
  /** So many calls of sbatch share one connection, and one timeout. */
  private static final int BATCH = 50;

  private static final int LOOKS = 3;
  private static final Pattern QUEUED = Pattern.compile("(\\d+)(?:;(\\S+))? .*", Pattern.DOTALL);
  private static final Pattern LISTED = Pattern.compile("(\\d+)[^|]*\\|([^|]*)\\|.*/(\\d+)-[^/]*");

  /** What sbatch says when the controller may have taken the job without answering. */
  private static final Pattern NO_ANSWER =
      Pattern.compile(
          "(?i)timed out|Zero Bytes|Connection reset|receive failure|Unexpected message|Broken"
              + " pipe|\\(shutdown failure\\)");

  private final SlurmCommands commands;
  private final SubmitScript chain;
  private final String folder;
  private final Map<Integer, JobId> queued = new TreeMap<>();
  private final Report report = new Report();

  private Submission(SlurmCommands commands, SubmitScript chain, String folder) {
    this.commands = commands;
    this.chain = chain;
    this.folder = folder;
    report.addAll(chain.warnings());
  }

  /** Writes the scripts and queues them all, or throws {@link SubmissionException}. */
  public static Submission make(SlurmCommands commands, String name, SubmitScript chain) {
    List<Artifact> scripts =
        chain.links().stream()
            .<Artifact>map(link -> new TextFile(file(link), link.script(), false))
            .toList();
    String folder;
    try {
      folder = commands.host().stage(name, scripts, chain.directories());
    } catch (SchedulerException e) {
      throw new SubmissionException(String.valueOf(e.getMessage()), Map.of(), false);
    }
    Submission submission = new Submission(commands, chain, folder);
    Copies.inBatches(chain.links(), BATCH).forEach(submission::queue);
    return submission;
  }

  /** The jobs that are known to be queued, by name, in the workflow's order. */
  public Map<String, JobId> ids() {
    Map<Integer, String> names = new HashMap<>();
    chain.links().forEach(link -> names.put(link.position(), link.job().name()));
    Map<String, JobId> ids = new LinkedHashMap<>();
    queued.forEach((position, id) -> ids.put(Objects.requireNonNull(names.get(position)), id));
    return ids;
  }

  public List<Diagnostic> warnings() {
    return report.diagnostics();
  }

  private static String file(SubmitScript.Link link) {
    return link.position() + "-" + TextFile.stem(link.job().name()) + ".sbatch";
  }

  private void queue(List<SubmitScript.Link> batch) {
    Reply reply = commands.host().shell("sbatch", code(batch));
    // A line that a broken connection cut short could hold part of a number.
    String[] lines = reply.out().split("\n", -1);
    for (int i = 0; i < Math.min(lines.length - 1, batch.size()); i++) {
      Matcher id = QUEUED.matcher(lines[i]);
      if (id.matches()) {
        note(batch.get(i), id.group(1), Objects.requireNonNullElse(id.group(2), ""));
      }
    }
    boolean uncertain =
        reply.isLost()
            || reply.status() == SubmitScript.NO_ID
            || NO_ANSWER.matcher(reply.err()).find();
    if (uncertain) {
      lookFor(batch);
    }
    Optional<SubmitScript.Link> missing = firstMissing(batch);
    if (missing.isPresent()) {
      String name = Report.quote(missing.get().job().name());
      throw new SubmissionException(
          uncertain
              ? "it is not known whether "
                  + name
                  + " was queued: "
                  + reply.complaint()
                  + "\nbefore you submit it again, look for "
                  + folder
                  + " in: squeue --me --states=all --format='%i %o'"
              : name + " was not queued: " + reply.complaint(),
          ids(),
          uncertain);
    }
    if (reply.succeeded() && !reply.err().isBlank()) {
      reply
          .err()
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(
              line ->
                  report.note(
                      RunCode.SCHEDULER_NOTICE, "", line, "nothing, if that is as you meant"));
    }
  }

  private String code(List<SubmitScript.Link> batch) {
    StringBuilder code = new StringBuilder(SubmitScript.OPENING);
    batch.stream()
        .flatMap(link -> link.parents().stream())
        .distinct()
        .filter(queued::containsKey)
        .forEach(
            parent ->
                code.append(
                    "ids["
                        + parent
                        + "]="
                        + SlurmId.of(Objects.requireNonNull(queued.get(parent))).number()
                        + "\n"));
    batch.forEach(link -> code.append(link.submit() + " " + folder + "/" + file(link) + "\n"));
    return code.toString();
  }

  private void note(SubmitScript.Link link, String number, String cluster) {
    queued.putIfAbsent(link.position(), SlurmId.submitted(number, cluster, link.job()));
  }

  private Optional<SubmitScript.Link> firstMissing(List<SubmitScript.Link> batch) {
    return batch.stream().filter(link -> !queued.containsKey(link.position())).findFirst();
  }

  /** Looks more than once: the connection may be down still, and the controller slow. */
  private void lookFor(List<SubmitScript.Link> batch) {
    for (int look = 0; look < LOOKS && firstMissing(batch).isPresent(); look++) {
      try {
        Thread.sleep(Duration.ofSeconds(2L * look).toMillis());
        batch.stream()
            .map(SubmitScript.Link::clusters)
            .distinct()
            .forEach(clusters -> lookOn(clusters, batch));
      } catch (SchedulerException ignored) {
        // What is not found stays uncertain, and is reported so.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  private void lookOn(String clusters, List<SubmitScript.Link> batch) {
    for (String line :
        commands.squeue(clusters, "--me", "JobArrayID:|,Cluster:|,Command:").lines().toList()) {
      Matcher job = LISTED.matcher(line);
      if (line.contains(folder + "/") && job.matches()) {
        batch.stream()
            .filter(
                link ->
                    job.group(3).equals(Integer.toString(link.position()))
                        && link.clusters().equals(clusters))
            .forEach(link -> note(link, job.group(1), clusters.isEmpty() ? "" : job.group(2)));
      }
    }
  }
}
