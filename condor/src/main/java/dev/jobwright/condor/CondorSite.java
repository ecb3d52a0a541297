package dev.jobwright.condor;

import com.google.auto.value.AutoValue;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.condor.internal.syntax.ScheddName;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What is particular to a site's HTCondor pool. Add it with {@code Site.Builder.with}. */
@AutoValue
public abstract class CondorSite implements Site.Extension {

  CondorSite() {}

  /** Custom attributes of every job, unless the job sets them itself. */
  public abstract Map<String, ClassAdExpr> attributes();

  /** What a machine must satisfy for any job. */
  public abstract Optional<ClassAdExpr> requirements();

  /** The attribute that takes a job's queue, such as {@code JobCategory}. */
  public abstract Optional<String> queueAttribute();

  /** The attribute that takes a job's time limit in seconds, such as {@code MaxRuntime}. */
  public abstract Optional<String> timeAttribute();

  /** Whether files are moved. A job's own choice overrules it. */
  public abstract Optional<FileTransfer> transfer();

  /** How a container that holds a job is asked for. A job's own choice overrules it. */
  public abstract Optional<ContainerStyle> containerStyle();

  /**
   * The schedd that jobs are submitted to, as {@code condor_status -schedd} names it. By default it
   * is the one that the host's HTCondor settings name.
   */
  public abstract Optional<String> schedd();

  /**
   * Whether jobs are submitted with {@code -spool}, for a schedd that cannot see the submitter's
   * files. A job's output is then fetched when its end is first seen.
   */
  public abstract boolean spool();

  /** Equal maps may differ in their order, and the attributes are written in it. */
  abstract List<String> attributeOrder();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_CondorSite.Builder()
        .setAttributes(Map.of())
        .setAttributeOrder(List.of())
        .setSpool(false);
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link CondorSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Gives every job an attribute that is a string. */
    public final Builder attribute(String name, String text) {
      return attribute(name, ClassAdExpr.text(text));
    }

    /** Gives every job an attribute. */
    public final Builder attribute(String name, ClassAdExpr value) {
      Map<String, ClassAdExpr> all =
          Copies.plus(attributes(), ClassAdSyntax.name("condor.attributes", name), value);
      return setAttributes(all).setAttributeOrder(List.copyOf(all.keySet()));
    }

    /** Adds a clause that a machine must satisfy, as well as the earlier ones. */
    public final Builder require(ClassAdExpr clause) {
      return setRequirements(requirements().map(earlier -> earlier.and(clause)).orElse(clause));
    }

    /** Writes a job's queue into this attribute. */
    public final Builder queueAttribute(String name) {
      return setQueueAttribute(ClassAdSyntax.name("condor.queueAttribute", name));
    }

    /** Writes a job's time limit, in seconds, into this attribute too. */
    public final Builder timeAttribute(String name) {
      return setTimeAttribute(ClassAdSyntax.name("condor.timeAttribute", name));
    }

    /** Says whether files are moved. */
    public final Builder transfer(FileTransfer transfer) {
      Objects.requireNonNull(transfer, "transfer");
      return setTransfer(transfer);
    }

    /** Asks for a container that holds a job in this way. */
    public final Builder containerStyle(ContainerStyle style) {
      Objects.requireNonNull(style, "style");
      return setContainerStyle(style);
    }

    /** Submits to this schedd. */
    public final Builder schedd(String name) {
      return setSchedd(ScheddName.require("condor.schedd", name));
    }

    /** Says whether jobs are submitted with {@code -spool}. */
    public final Builder spool(boolean spool) {
      return setSpool(spool);
    }

    /** The site's HTCondor settings. */
    public abstract CondorSite build();

    abstract Map<String, ClassAdExpr> attributes();

    abstract Builder setAttributeOrder(List<String> names);

    abstract Builder setAttributes(Map<String, ClassAdExpr> attributes);

    abstract Optional<ClassAdExpr> requirements();

    abstract Builder setRequirements(ClassAdExpr requirements);

    abstract Builder setQueueAttribute(String name);

    abstract Builder setTimeAttribute(String name);

    abstract Builder setTransfer(FileTransfer transfer);

    abstract Builder setContainerStyle(ContainerStyle style);

    abstract Builder setSchedd(String name);

    abstract Builder setSpool(boolean spool);
  }
}
