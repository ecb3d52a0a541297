package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.NativeCommand;
import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuModel;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.WordSyntax;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The key {@code condor} of a job and of a site, and a site's own GPU models. */
final class CondorFormat implements BackEndFormat {

  @Override
  public void addJobKeys(Mapping<JobSpec, JobSpec.Builder> job) {
    job.key(
        "condor",
        "Set options that only HTCondor has.",
        Codec.lazy(() -> Keys.JOB),
        spec -> spec.extension(CondorOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "gpuCatalog",
        "These GPU models are added to the ones that Jobwright knows.",
        Codec.lazy(() -> Keys.GPU_CATALOG),
        spec -> spec.extension(GpuCatalog.class),
        Site.Builder::with);
    site.key(
        "condor",
        "These settings describe the site's HTCondor pool.",
        Codec.lazy(() -> Keys.SITE),
        spec -> spec.extension(CondorSite.class),
        Site.Builder::with);
  }

  /** Initialized only when a file has one of the keys. */
  private static final class Keys {
    /** A number or boolean. One with a leading zero, such as 0755, is text. */
    private static final Pattern LITERAL =
        Pattern.compile("(?i)true|false|-?(0|[1-9]\\d{0,17})(\\.\\d+)?");

    /** Text in HTCondor's syntax. {@code $ENV(HOME)} is valid here, so it draws no warning. */
    private static final Codec<String> NATIVE =
        Codec.of(
            Keys::nativeText,
            text -> Node.Scalar.of(WordSyntax.escape(text)),
            Map.of("type", List.of("string", "number", "boolean", "null")));

    private static final Codec<ClassAdExpr> EXPRESSION =
        NATIVE.map(ClassAdExpr::parse, ClassAdExpr::toString);

    private static final Codec<ClassAdExpr> TAGGED_EXPRESSION =
        Mapping.from(ClassAdExpr.of(true))
            .required(
                "expression",
                "Give the attribute this ClassAd expression as its value, instead of a string.",
                EXPRESSION,
                value -> value,
                (placeholder, value) -> value);

    /**
     * An unquoted number or boolean stays one, other scalars are text, and a mapping holds an
     * expression.
     */
    private static final Codec<Map<String, ClassAdExpr>> ATTRIBUTES =
        Codecs.table(
            Codec.of(
                Keys::attribute,
                Keys::attributeNode,
                Map.of("anyOf", List.of(Codecs.TEXT.schema(), TAGGED_EXPRESSION.schema()))));

    private static final Codec<List<NativeCommand>> COMMANDS =
        Codecs.namedItems(NATIVE, NativeCommand::of, NativeCommand::name, NativeCommand::value);

    private static final String TRANSFER =
        "Choose when HTCondor transfers the job's files (`should_transfer_files`). By"
            + " default it does so only where the file system is not shared.";
    private static final String CONTAINER_STYLE =
        "Choose how the submit file asks for a container. The default follows from the"
            + " image and the engine.";

    static final Codec<CondorOptions> JOB =
        Mapping.of(CondorOptions::builder, CondorOptions.Builder::build)
            .defaulted(
                "defaults",
                "Add a batch name, logs and transfer settings, so that the job behaves as it"
                    + " does on Slurm. The default is true.",
                Codecs.FLAG,
                CondorOptions::defaults,
                CondorOptions.Builder::defaults)
            .key(
                "requirements",
                "Run only on machines that satisfy this ClassAd expression.",
                EXPRESSION,
                CondorOptions::requirements,
                CondorOptions.Builder::require)
            .key(
                "rank",
                "Prefer the machines for which this ClassAd expression is highest.",
                EXPRESSION,
                CondorOptions::rank,
                CondorOptions.Builder::rank)
            .entries(
                "attributes",
                "Add these custom attributes to the job's ad. Leave out the `+`.",
                ATTRIBUTES,
                CondorOptions::attributes,
                CondorOptions.Builder::attribute)
            .key(
                "eventLog",
                "Write HTCondor's events for the job to this file (`log`).",
                Codecs.WORD,
                CondorOptions::eventLog,
                CondorOptions.Builder::eventLog)
            .key(
                "transfer",
                TRANSFER,
                Codecs.choice(FileTransfer.class),
                CondorOptions::transfer,
                CondorOptions.Builder::transfer)
            .key(
                "transferExecutable",
                "Transfer the program with the job (`transfer_executable`). By default it is"
                    + " transferred if its path is relative.",
                Codecs.FLAG,
                CondorOptions::transferExecutable,
                CondorOptions.Builder::transferExecutable)
            .defaulted(
                "streamLogs",
                "Update the logs while the job runs (`stream_output` and `stream_error`).",
                Codecs.FLAG,
                CondorOptions::streamLogs,
                CondorOptions.Builder::streamLogs)
            .key(
                "containerStyle",
                CONTAINER_STYLE,
                Codecs.choice(ContainerStyle.class),
                CondorOptions::containerStyle,
                CondorOptions.Builder::containerStyle)
            .key(
                "holdWhen",
                "Hold the job when this expression becomes true (`periodic_hold`).",
                EXPRESSION,
                CondorOptions::holdWhen,
                CondorOptions.Builder::holdWhen)
            .key(
                "holdOnExitWhen",
                "Hold the job if this expression is true when it exits (`on_exit_hold`).",
                EXPRESSION,
                CondorOptions::holdOnExitWhen,
                CondorOptions.Builder::holdOnExitWhen)
            .key(
                "holdReason",
                "Show this reason when `holdWhen` or `holdOnExitWhen` holds the job.",
                Codecs.TEXT,
                CondorOptions::holdReason,
                CondorOptions.Builder::holdReason)
            .key(
                "releaseWhen",
                "Release the held job when this expression becomes true (`periodic_release`).",
                EXPRESSION,
                CondorOptions::releaseWhen,
                CondorOptions.Builder::releaseWhen)
            .key(
                "removeWhen",
                "Remove the job when this expression becomes true (`periodic_remove`).",
                EXPRESSION,
                CondorOptions::removeWhen,
                CondorOptions.Builder::removeWhen)
            .key(
                "mailOn",
                "Send mail on this event (`notification`).",
                Codecs.choice(CondorOptions.MailEvent.class),
                CondorOptions::mailOn,
                CondorOptions.Builder::mailOn)
            .key(
                "mailTo",
                "Send the mail to this address (`notify_user`).",
                Codecs.TEXT,
                CondorOptions::mailTo,
                CondorOptions.Builder::mailTo)
            .each(
                "commands",
                "Add any other commands, macros and `queue` statements, in HTCondor's own"
                    + " syntax.",
                COMMANDS,
                CondorOptions::commands,
                CondorOptions.Builder::command);

    static final Codec<CondorSite> SITE =
        Mapping.of(CondorSite::builder, CondorSite.Builder::build)
            .entries(
                "attributes",
                "Every job gets these custom attributes, unless it sets them itself. Leave out"
                    + " the `+`.",
                ATTRIBUTES,
                CondorSite::attributes,
                CondorSite.Builder::attribute)
            .key(
                "requirements",
                "Every job runs only on machines that satisfy this ClassAd expression.",
                EXPRESSION,
                CondorSite::requirements,
                CondorSite.Builder::require)
            .key(
                "queueAttribute",
                "A job's `queue` is written to this attribute.",
                Codecs.TEXT,
                CondorSite::queueAttribute,
                CondorSite.Builder::queueAttribute)
            .key(
                "timeAttribute",
                "A job's time limit, in seconds, is written to this attribute.",
                Codecs.TEXT,
                CondorSite::timeAttribute,
                CondorSite.Builder::timeAttribute)
            .key(
                "transfer",
                TRANSFER,
                Codecs.choice(FileTransfer.class),
                CondorSite::transfer,
                CondorSite.Builder::transfer)
            .key(
                "containerStyle",
                CONTAINER_STYLE,
                Codecs.choice(ContainerStyle.class),
                CondorSite::containerStyle,
                CondorSite.Builder::containerStyle)
            .key(
                "schedd",
                "Jobs are submitted to this schedd. The default comes from the host's HTCondor"
                    + " configuration.",
                Codecs.TEXT,
                CondorSite::schedd,
                CondorSite.Builder::schedd)
            .defaulted(
                "spool",
                "Jobs are submitted with `condor_submit -spool`, because the schedd cannot see"
                    + " your files.",
                Codecs.FLAG,
                CondorSite::spool,
                CondorSite.Builder::spool);

    private static final Codec<GpuModel> GPU_MODEL =
        Mapping.from(GpuModel.of("none", GpuRequest.Vendor.AMD))
            .required(
                "name",
                "Jobs use this name in `gpus.model`.",
                Codecs.TEXT,
                GpuModel::name,
                (model, name) -> GpuModel.of(name, model.vendor()))
            .required(
                "vendor",
                "This vendor makes the model.",
                Codecs.choice(GpuRequest.Vendor.class),
                GpuModel::vendor,
                (model, vendor) -> GpuModel.of(model.name(), vendor))
            .defaulted(
                "advertisedAs",
                "Nodes may advertise the model under these other names, such as `gfx1100`.",
                Codecs.oneOrMore(Codecs.TEXT),
                GpuModel::advertisedAs,
                (model, names) ->
                    GpuModel.of(model.name(), model.vendor(), names.toArray(String[]::new)));

    static final Codec<GpuCatalog> GPU_CATALOG =
        Codecs.list(GPU_MODEL)
            .map(models -> GpuCatalog.of(models.toArray(GpuModel[]::new)), GpuCatalog::models);

    private static String nativeText(Node node, Reading at) {
      if (node.isNull()) {
        return "";
      }
      return WordSyntax.parse(Codecs.RAW.read(node, at), at.values())
          .asText()
          .orElseThrow(
              () ->
                  Require.refusal(
                      CoreCode.RUN_TIME_VALUE,
                      "",
                      "this is HTCondor's own syntax, which has no run-time ${...}",
                      "use its macros, such as $(Cluster), $(Process) and $ENV(NAME)"));
    }

    private static ClassAdExpr attribute(Node node, Reading at) {
      if (node instanceof Node.Table) {
        return TAGGED_EXPRESSION.read(node, at);
      }
      if (node instanceof Node.Converted value && LITERAL.matcher(value.text()).matches()) {
        return ClassAdExpr.parse(value.text());
      }
      String text = Codecs.TEXT.read(node, at);
      return node instanceof Node.Scalar scalar && scalar.plain() && LITERAL.matcher(text).matches()
          ? ClassAdExpr.parse(text)
          : ClassAdExpr.text(text);
    }

    private static Node attributeNode(ClassAdExpr value) {
      if (LITERAL.matcher(value.toString()).matches()) {
        return new Node.Scalar(
            value.toString(), true, 0, Optional.of(TAGGED_EXPRESSION.write(value)));
      }
      return value.asText().map(Codecs.TEXT::write).orElseGet(() -> TAGGED_EXPRESSION.write(value));
    }
  }
}
