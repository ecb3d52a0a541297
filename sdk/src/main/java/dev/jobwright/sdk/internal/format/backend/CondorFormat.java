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
        "What only HTCondor knows.",
        Codec.lazy(() -> Keys.JOB),
        spec -> spec.extension(CondorOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "gpuCatalog",
        "GPU models beside the standard ones.",
        Codec.lazy(() -> Keys.GPU_CATALOG),
        spec -> spec.extension(GpuCatalog.class),
        Site.Builder::with);
    site.key(
        "condor",
        "What is particular to the site's HTCondor pool.",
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
                "A ClassAd expression.",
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

    private static final String TRANSFER = "Whether HTCondor moves the job's files.";
    private static final String CONTAINER_STYLE =
        "How a container that holds the job is asked for.";

    static final Codec<CondorOptions> JOB =
        Mapping.of(CondorOptions::builder, CondorOptions.Builder::build)
            .defaulted(
                "defaults",
                "Whether to add what makes the job behave as on Slurm.",
                Codecs.FLAG,
                CondorOptions::defaults,
                CondorOptions.Builder::defaults)
            .key(
                "requirements",
                "What a machine must satisfy.",
                EXPRESSION,
                CondorOptions::requirements,
                CondorOptions.Builder::require)
            .key(
                "rank",
                "Which machines are preferred.",
                EXPRESSION,
                CondorOptions::rank,
                CondorOptions.Builder::rank)
            .entries(
                "attributes",
                "Custom attributes of the job, without the +.",
                ATTRIBUTES,
                CondorOptions::attributes,
                CondorOptions.Builder::attribute)
            .key(
                "eventLog",
                "The file for the job's events.",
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
                "Whether the program travels with the job.",
                Codecs.FLAG,
                CondorOptions::transferExecutable,
                CondorOptions.Builder::transferExecutable)
            .defaulted(
                "streamLogs",
                "Whether the logs grow while the job runs.",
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
                "When the job is put on hold.",
                EXPRESSION,
                CondorOptions::holdWhen,
                CondorOptions.Builder::holdWhen)
            .key(
                "holdOnExitWhen",
                "When a job that has exited is held and not finished.",
                EXPRESSION,
                CondorOptions::holdOnExitWhen,
                CondorOptions.Builder::holdOnExitWhen)
            .key(
                "holdReason",
                "The reason that is shown for such a hold.",
                Codecs.TEXT,
                CondorOptions::holdReason,
                CondorOptions.Builder::holdReason)
            .key(
                "releaseWhen",
                "When a held job is released.",
                EXPRESSION,
                CondorOptions::releaseWhen,
                CondorOptions.Builder::releaseWhen)
            .key(
                "removeWhen",
                "When the job is removed.",
                EXPRESSION,
                CondorOptions::removeWhen,
                CondorOptions.Builder::removeWhen)
            .key(
                "mailOn",
                "When mail is sent.",
                Codecs.choice(CondorOptions.MailEvent.class),
                CondorOptions::mailOn,
                CondorOptions.Builder::mailOn)
            .key(
                "mailTo",
                "Who gets the mail.",
                Codecs.TEXT,
                CondorOptions::mailTo,
                CondorOptions.Builder::mailTo)
            .each(
                "commands",
                "Commands, macros and queue statements in HTCondor's own syntax.",
                COMMANDS,
                CondorOptions::commands,
                CondorOptions.Builder::command);

    static final Codec<CondorSite> SITE =
        Mapping.of(CondorSite::builder, CondorSite.Builder::build)
            .entries(
                "attributes",
                "Custom attributes of every job, without the +.",
                ATTRIBUTES,
                CondorSite::attributes,
                CondorSite.Builder::attribute)
            .key(
                "requirements",
                "What a machine must satisfy for any job.",
                EXPRESSION,
                CondorSite::requirements,
                CondorSite.Builder::require)
            .key(
                "queueAttribute",
                "The attribute that takes a job's queue.",
                Codecs.TEXT,
                CondorSite::queueAttribute,
                CondorSite.Builder::queueAttribute)
            .key(
                "timeAttribute",
                "The attribute that takes a job's time limit in seconds.",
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
                "The schedd that jobs are submitted to.",
                Codecs.TEXT,
                CondorSite::schedd,
                CondorSite.Builder::schedd)
            .defaulted(
                "spool",
                "Whether files are sent to the schedd, which cannot see them where they are.",
                Codecs.FLAG,
                CondorSite::spool,
                CondorSite.Builder::spool);

    private static final Codec<GpuModel> GPU_MODEL =
        Mapping.from(GpuModel.of("none", GpuRequest.Vendor.AMD))
            .required(
                "name",
                "The name that jobs use.",
                Codecs.TEXT,
                GpuModel::name,
                (model, name) -> GpuModel.of(name, model.vendor()))
            .required(
                "vendor",
                "Who makes it.",
                Codecs.choice(GpuRequest.Vendor.class),
                GpuModel::vendor,
                (model, vendor) -> GpuModel.of(model.name(), vendor))
            .defaulted(
                "advertisedAs",
                "What a node may advertise in place of the name.",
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
