package dev.jobwright.condor;

import com.google.auto.value.AutoValue;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What only HTCondor knows about a job. Add it with {@code JobSpec.Builder.with}.
 *
 * <pre>{@code
 * CondorOptions.builder()
 *     .require(ClassAdExpr.parse("TARGET.OpSysMajorVer >= 9"))
 *     .attribute("JobCategory", "short")
 *     .command("priority", "10")
 *     .build()
 * }</pre>
 */
@AutoValue
public abstract class CondorOptions implements JobSpec.Extension {

  /** When HTCondor sends mail. */
  public enum MailEvent {
    /** Never, whatever the pool's default. */
    NEVER,
    /** When the job ends. */
    COMPLETE,
    /** When it dies of a signal, or is held by the system. */
    ERROR,
    /** When it ends, and when it is held. */
    ALWAYS
  }

  CondorOptions() {}

  /** What a machine must satisfy, beside what follows from the job's GPUs and the site. */
  public abstract Optional<ClassAdExpr> requirements();

  /** Which machines are preferred: those for which this is highest. */
  public abstract Optional<ClassAdExpr> rank();

  /** Custom attributes of the job, which a submit file writes as {@code +Name}. */
  public abstract Map<String, ClassAdExpr> attributes();

  /** The event log; if empty, it is named after the job and its cluster. */
  public abstract Optional<Word> eventLog();

  /** Whether files are moved; if empty, the site or the job's files decide. */
  public abstract Optional<FileTransfer> transfer();

  /** Whether the program travels with the job; if empty, one with a relative path does. */
  public abstract Optional<Boolean> transferExecutable();

  /** Whether the logs grow while the job runs, where files are moved. */
  public abstract boolean streamLogs();

  /** How a container that holds the job is asked for; if empty, the site or the image decides. */
  public abstract Optional<ContainerStyle> containerStyle();

  /** When the job is put on hold: {@code periodic_hold}. */
  public abstract Optional<ClassAdExpr> holdWhen();

  /** When a job that has exited is held and not finished: {@code on_exit_hold}. */
  public abstract Optional<ClassAdExpr> holdOnExitWhen();

  /** The reason that is shown for a hold by either policy. */
  public abstract Optional<String> holdReason();

  /** When a held job is released: {@code periodic_release}. */
  public abstract Optional<ClassAdExpr> releaseWhen();

  /** When the job is removed: {@code periodic_remove}. */
  public abstract Optional<ClassAdExpr> removeWhen();

  /** When mail is sent. */
  public abstract Optional<MailEvent> mailOn();

  /** Who gets the mail. */
  public abstract Optional<String> mailTo();

  /**
   * Whether to add what makes a job behave as on Slurm: a batch name, logs, paths that keep their
   * directories, and an end for jobs that fail or run out of time. If not, HTCondor's own defaults
   * apply.
   */
  public abstract boolean defaults();

  /** Statements in HTCondor's own syntax, written in this order after all others. */
  public abstract List<NativeCommand> commands();

  /** Equal maps may differ in their order, and the attributes are written in it. */
  abstract List<String> attributeOrder();

  /** Starts with nothing set. */
  public static Builder builder() {
    return new AutoValue_CondorOptions.Builder()
        .setAttributes(Map.of())
        .setAttributeOrder(List.of())
        .setStreamLogs(false)
        .setDefaults(true)
        .setCommands(List.of());
  }

  /**
   * The job with some of these options changed and the others kept, whether or not it had any:
   * {@code CondorOptions.edit(job, o -> o.streamLogs(true))}.
   */
  public static JobSpec edit(JobSpec job, UnaryOperator<Builder> edit) {
    Builder options =
        Objects.requireNonNull(job, "job")
            .extension(CondorOptions.class)
            .map(CondorOptions::toBuilder)
            .orElseGet(CondorOptions::builder);
    return job.toBuilder()
        .with(Objects.requireNonNull(edit, "edit").apply(options).build())
        .build();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set. Of attributes and native commands it shows only the names. */
  @Override
  public final String toString() {
    return Summary.of("CondorOptions")
        .add("requirements", requirements())
        .add("rank", rank())
        .add("attributes", attributeOrder())
        .add("eventLog", eventLog())
        .add("transfer", transfer())
        .add("transferExecutable", transferExecutable())
        .add("streamLogs", streamLogs())
        .add("containerStyle", containerStyle())
        .add("holdWhen", holdWhen())
        .add("holdOnExitWhen", holdOnExitWhen())
        .add("holdReason", holdReason())
        .add("releaseWhen", releaseWhen())
        .add("removeWhen", removeWhen())
        .add("mailOn", mailOn())
        .add("mailTo", mailTo())
        .add("defaults", Optional.of(defaults()).filter(on -> !on))
        .add("commands", commands().stream().map(NativeCommand::name).toList())
        .toString();
  }

  /** Builds {@link CondorOptions}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Adds a clause that a machine must satisfy, as well as the earlier ones. */
    public final Builder require(ClassAdExpr clause) {
      clause.asCondition("condor.requirements");
      return setRequirements(requirements().map(earlier -> earlier.and(clause)).orElse(clause));
    }

    /** Prefers the machines for which this is highest. */
    public final Builder rank(ClassAdExpr rank) {
      return setRank(rank.asCondition("condor.rank"));
    }

    /** Sets a custom attribute to a string. */
    public final Builder attribute(String name, String text) {
      return attribute(name, ClassAdExpr.text(text));
    }

    /** Sets a custom attribute to a number. */
    public final Builder attribute(String name, long number) {
      return attribute(name, ClassAdExpr.of(number));
    }

    /** Sets a custom attribute to true or false. */
    public final Builder attribute(String name, boolean flag) {
      return attribute(name, ClassAdExpr.of(flag));
    }

    /** Sets a custom attribute. */
    public final Builder attribute(String name, ClassAdExpr value) {
      Map<String, ClassAdExpr> all =
          Copies.plus(attributes(), ClassAdSyntax.name("condor.attributes", name), value);
      return setAttributes(all).setAttributeOrder(List.copyOf(all.keySet()));
    }

    /** Writes the job's events to this file. */
    public final Builder eventLog(String file) {
      return eventLog(Word.text(file));
    }

    /** Writes the job's events to this file. */
    public final Builder eventLog(Word file) {
      return setEventLog(Require.notEmpty("condor.eventLog", file));
    }

    /** Says whether files are moved. */
    public final Builder transfer(FileTransfer transfer) {
      Objects.requireNonNull(transfer, "transfer");
      return setTransfer(transfer);
    }

    /** Says whether the first step's program travels with the job, or is on the node. */
    public final Builder transferExecutable(boolean transfer) {
      return setTransferExecutable(transfer);
    }

    /** Says whether the logs grow while the job runs. They must be two files. */
    public final Builder streamLogs(boolean stream) {
      return setStreamLogs(stream);
    }

    /** Asks for a container that holds the job in this way. */
    public final Builder containerStyle(ContainerStyle style) {
      Objects.requireNonNull(style, "style");
      return setContainerStyle(style);
    }

    /** Holds the job when this becomes true. */
    public final Builder holdWhen(ClassAdExpr condition) {
      return setHoldWhen(condition.asCondition("condor.holdWhen"));
    }

    /** Holds the job if this is true when it exits, as in {@code ExitCode =!= 0}. */
    public final Builder holdOnExitWhen(ClassAdExpr condition) {
      return setHoldOnExitWhen(condition.asCondition("condor.holdOnExitWhen"));
    }

    /** Shows this reason for a hold by either policy. */
    public final Builder holdReason(String reason) {
      return setHoldReason(Require.notBlank("condor.holdReason", reason));
    }

    /** Releases the held job when this becomes true. */
    public final Builder releaseWhen(ClassAdExpr condition) {
      return setReleaseWhen(condition.asCondition("condor.releaseWhen"));
    }

    /** Removes the job when this becomes true. */
    public final Builder removeWhen(ClassAdExpr condition) {
      return setRemoveWhen(condition.asCondition("condor.removeWhen"));
    }

    /** Sends mail on this event. */
    public final Builder mailOn(MailEvent event) {
      Objects.requireNonNull(event, "event");
      return setMailOn(event);
    }

    /** Sends the mail to this address. */
    public final Builder mailTo(String address) {
      return setMailTo(Require.notBlank("condor.mailTo", address));
    }

    /** Says whether to add what makes a job behave as on Slurm. */
    public final Builder defaults(boolean defaults) {
      return setDefaults(defaults);
    }

    /** Adds a command or macro in HTCondor's own syntax. */
    public final Builder command(String name, String value) {
      return command(NativeCommand.of(name, value));
    }

    /** Adds a statement in HTCondor's own syntax. */
    public final Builder command(NativeCommand command) {
      return setCommands(Copies.plus(commands(), command));
    }

    /** Replaces all statements in HTCondor's own syntax. */
    public final Builder commands(List<NativeCommand> commands) {
      return setCommands(List.copyOf(commands));
    }

    /** The options. */
    public abstract CondorOptions build();

    abstract Optional<ClassAdExpr> requirements();

    abstract Builder setRequirements(ClassAdExpr requirements);

    abstract Builder setRank(ClassAdExpr rank);

    abstract Map<String, ClassAdExpr> attributes();

    abstract Builder setAttributeOrder(List<String> names);

    abstract Builder setAttributes(Map<String, ClassAdExpr> attributes);

    abstract Builder setEventLog(Word file);

    abstract Builder setTransfer(FileTransfer transfer);

    abstract Builder setTransferExecutable(Boolean transfer);

    abstract Builder setStreamLogs(boolean stream);

    abstract Builder setContainerStyle(ContainerStyle style);

    abstract Builder setHoldWhen(ClassAdExpr condition);

    abstract Builder setHoldOnExitWhen(ClassAdExpr condition);

    abstract Builder setHoldReason(String reason);

    abstract Builder setReleaseWhen(ClassAdExpr condition);

    abstract Builder setRemoveWhen(ClassAdExpr condition);

    abstract Builder setMailOn(MailEvent event);

    abstract Builder setMailTo(String address);

    abstract Builder setDefaults(boolean defaults);

    abstract List<NativeCommand> commands();

    abstract Builder setCommands(List<NativeCommand> commands);
  }
}
