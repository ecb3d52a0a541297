package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The commands for time limits, holds, retries, mail, accounting and custom attributes. */
final class PolicyCommands {
  /**
   * Held for going over {@code allowed_execute_duration}, or still running beyond it: HTCondor 23.9
   * overlooks the limit of a job that starts in the same second as its shadow.
   */
  private static final ClassAdExpr OUT_OF_TIME =
      ClassAdExpr.parse(
          """
          (JobStatus == 5 && HoldReasonCode =?= 47)
          || (JobStatus == 2 && JobCurrentStartExecutingDate >= JobCurrentStartDate
              && time() - JobCurrentStartExecutingDate > AllowedExecuteDuration) =?= true
          """);

  /** Held because an output (12) or an input (13) is missing (2) or is a link to a folder (21). */
  private static final ClassAdExpr LACKS_FILE =
      ClassAdExpr.parse(
          "(JobStatus == 5 && member(HoldReasonCode, {12, 13}) && member(HoldReasonSubCode, {2,"
              + " 21}))");

  private final SubmitContext context;
  private final JobSpec job;
  private final CondorOptions options;
  private final CommandList commands;
  private final Optional<Long> seconds;

  PolicyCommands(SubmitContext context) {
    this.context = context;
    this.job = context.job();
    this.options = context.options();
    this.commands = context.commands();
    this.seconds =
        job.resources()
            .timeLimit()
            .flatMap(TimeLimit::duration)
            .map(limit -> limit.plusNanos(999_999_999).toSeconds());
  }

  void add(FileTransfer transfer) {
    boolean keepsTime = job.checkpoint().isEmpty();
    String limitCommand =
        keepsTime ? "allowed_execute_duration" : "+" + CheckpointCommands.LIMIT_ATTRIBUTE;
    seconds.ifPresent(limit -> commands.add("resources.time", limitCommand, limit));
    job.checkpoint().ifPresent(checkpoint -> CheckpointCommands.add(context, checkpoint));
    if (CheckpointCommands.schedulerRetries(job) > 0) {
      commands.add("retries", "max_retries", job.retries());
    }
    Jobs.array(job)
        .ifPresent(
            array ->
                array.throttle().ifPresent(most -> commands.add("array", "max_materialize", most)));
    addHolds();
    // Such a job ends, as on Slurm, unless it has a policy for being held.
    boolean ends = options.defaults() && !context.hasReleasePolicy();
    boolean movesFiles = transfer == FileTransfer.ALWAYS || context.expectsTransfer();
    Stream.of(
            options.removeWhen(),
            Optional.of(OUT_OF_TIME).filter(any -> ends && keepsTime && seconds.isPresent()),
            Optional.of(LACKS_FILE).filter(any -> ends && movesFiles))
        .flatMap(Optional::stream)
        .reduce(ClassAdExpr::or)
        .ifPresent(when -> commands.addExpression("condor.removeWhen", "periodic_remove", when));
    options
        .mailOn()
        .ifPresent(
            event -> commands.add("condor.mailOn", "notification", Spelling.of(event.name())));
    options
        .mailTo()
        .ifPresent(address -> commands.addWord("condor.mailTo", "notify_user", Word.text(address)));
    job.account().ifPresent(this::addAccount);
    addAttributes();
    if (job.qos().isPresent()) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              "qos",
              "HTCondor has no QOS, so the job runs without one",
              "remove it, or give it to Slurm alone under slurm.options");
    }
  }

  private void addHolds() {
    Optional<ClassAdExpr> reason =
        options.holdReason().flatMap(text -> string("condor.holdReason", text));
    addHold("condor.holdWhen", "periodic_hold", options.holdWhen(), reason);
    addHold("condor.holdOnExitWhen", "on_exit_hold", options.holdOnExitWhen(), reason);
    if (reason.isPresent() && options.holdWhen().isEmpty() && options.holdOnExitWhen().isEmpty()) {
      context
          .report()
          .error(
              CoreCode.MISSING_VALUE,
              "condor.holdReason",
              "no policy holds the job for this reason",
              "add holdWhen or holdOnExitWhen");
    }
    options
        .releaseWhen()
        .ifPresent(when -> commands.addExpression("condor.releaseWhen", "periodic_release", when));
  }

  private void addHold(
      String field, String command, Optional<ClassAdExpr> when, Optional<ClassAdExpr> reason) {
    if (when.isPresent()) {
      commands.addExpression(field, command, when.get());
      reason.ifPresent(
          text -> commands.addExpression("condor.holdReason", command + "_reason", text));
    }
  }

  private void addAccount(String account) {
    if (account.chars().anyMatch(c -> c <= ' ' || c == '"')) {
      context
          .report()
          .error(
              CoreCode.CANNOT_ENCODE,
              "account",
              Report.quote(account) + " has a blank or a quote, which no accounting group has",
              "give the group's name as the pool spells it");
    } else {
      commands.addWord("account", "accounting_group", Word.text(account));
    }
  }

  /** The job's own attributes, and the site's where the job has none of that name. */
  private void addAttributes() {
    Set<String> taken = new HashSet<>();
    commands.all().stream()
        .filter(command -> !command.field().isEmpty())
        .forEach(command -> taken.add(CommandTable.key(command.name())));
    CondorSite pool = context.pool();
    List<String> queues = job.queues();
    if (pool.queueAttribute().isPresent() && !queues.isEmpty()) {
      string("queue", queues.get(0))
          .ifPresent(queue -> addAttribute("queue", pool.queueAttribute().get(), queue, taken));
    }
    if (queues.size() > (pool.queueAttribute().isPresent() ? 1 : 0)) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              "queue",
              pool.queueAttribute()
                  .map(name -> "only the first queue is written to " + name)
                  .orElse("HTCondor has no queues, so the job may run on any node that fits"),
              "choose nodes with condor.requirements, or name the site's condor.queueAttribute");
    }
    options
        .attributes()
        .forEach((name, value) -> addAttribute("condor.attributes." + name, name, value, taken));
    Map<String, ClassAdExpr> ofSite = new LinkedHashMap<>(pool.attributes());
    pool.timeAttribute()
        .ifPresent(
            name ->
                seconds.ifPresent(
                    limit ->
                        ofSite.put(
                            name,
                            ClassAdExpr.of(CheckpointCommands.secondsInSlot(context, limit)))));
    ofSite.forEach(
        (name, value) -> {
          if (taken.add(CommandTable.key("+" + name))) {
            commands
                .encode("site.condor.attributes." + name, Word.text(value.toString()))
                .ifPresent(encoded -> commands.add("", "+" + name, encoded));
          }
        });
  }

  private void addAttribute(String field, String name, ClassAdExpr value, Set<String> taken) {
    String key = CommandTable.key("+" + name);
    if (taken.add(key) && CommandTable.commandBehind(key).filter(taken::contains).isEmpty()) {
      commands.addExpression(field, "+" + name, value);
    } else {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              field,
              "another field of the job already sets " + name,
              "keep one of the two");
    }
  }

  private Optional<ClassAdExpr> string(String field, String text) {
    return commands
        .encode(field, Word.text(text.strip()))
        .map(any -> ClassAdExpr.text(text.strip()));
  }
}
