package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.batch.ArrayDialect;
import dev.jobwright.core.internal.batch.BatchScript;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.DirectiveQuoting;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.PartPattern;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.request.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Arrays beyond {@code MaxArraySize} or {@code max_array_tasks}. */
final class SlurmArrays implements ArrayDialect<Request> {
  static final SlurmArrays INSTANCE = new SlurmArrays();

  /** Holds the first part's id. Only names with this prefix pass any {@code --export}. */
  private static final String FIRST_ID = "SLURM_JOBWRIGHT_ARRAY_ID";

  private static final List<String> FILES = List.of("output", "error", "input");

  private static final List<String> NOT_FOR_EMPTY_JOB =
      List.of(
          "array",
          "output",
          "error",
          "input",
          "chdir",
          "dependency",
          "hold",
          "begin",
          "deadline",
          "signal",
          "mail-type");

  private static final class Fixed {
    static final ResourceFiles RESOURCES =
        ResourceFiles.of(file -> SlurmArrays.class.getResourceAsStream(file));
    static final Layout FIRST_LINES = Layout.load(RESOURCES, "array-part.ftl");
    static final Layout RERUN = Layout.load(RESOURCES, "array-rerun.ftl");
    static final Layout EMPTY_JOB = Layout.load(RESOURCES, "empty-job.ftl");
    static final Pattern SHELL = Pattern.compile("(\\S*/env +)?(\\S*/)?(ba|da|k|z)?sh( .*)?");
  }

  private SlurmArrays() {}

  @Override
  public Optional<ArrayLimits> limits(Request request) {
    SlurmSite site = SlurmExtensions.site(request.site());
    boolean atSite = List.of("", request.site().name()).contains(request.clusters());
    return atSite && (site.maxArrayIndex().isPresent() || site.maxArrayTasks().isPresent())
        ? Optional.of(
            new ArrayLimits(
                site.maxArrayIndex().orElse(Integer.MAX_VALUE),
                site.maxArrayTasks().orElse(Integer.MAX_VALUE)))
        : Optional.empty();
  }

  @Override
  public Request request(Request whole, ArrayPart part, Report report) {
    check(whole, part, report);
    OptionList options = new OptionList("", report);
    for (RenderedOption option : whole.options().all()) {
      String value = option.value();
      if (option.name().equals("array")) {
        value = part.indices().toString();
      } else if (value != null && FILES.contains(option.name())) {
        value = PartPattern.withIndex(value, part);
      }
      options.add(option.name(), value, option.field());
    }
    if (part.offset() > 0 && options.find("output").isEmpty()) {
      checkDefaultLog(options, report);
      options.add("output", PartPattern.withIndex("slurm-%A_%a.out", part), "stdout");
    }
    return with(options, whole);
  }

  private static Request with(OptionList options, Request whole) {
    Request.Component one = whole.components().get(0);
    return new Request(
        whole.tool(),
        whole.job(),
        whole.site(),
        List.of(new Request.Component(one.resources(), one.gpuSpelling(), options)));
  }

  @Override
  public String firstLines(ArrayPart part) {
    ArrayPart.Whole whole = part.whole();
    return Fixed.FIRST_LINES.code(
        Map.of(
            "offset", part.offset(),
            "isFirst", part.number() == 0,
            "firstId", new Encoded(FIRST_ID),
            "tasks", whole.tasks(),
            "first", whole.first(),
            "last", whole.last(),
            "step", whole.step()),
        Shell.POSIX);
  }

  @Override
  public Optional<String> linesOfRerun(Request request) {
    return Rerun.wholeArray(request.job())
        .filter(array -> isShell(request.job()))
        .map(array -> ArrayPart.Whole.of(array, Integer.MAX_VALUE))
        .map(
            whole ->
                Fixed.RERUN.code(
                    Map.of(
                        "tasks", whole.tasks(),
                        "first", whole.first(),
                        "last", whole.last(),
                        "step", whole.step()),
                    Shell.POSIX));
  }

  private static boolean isShell(JobSpec job) {
    return job.script().filter(own -> !Fixed.SHELL.matcher(own.interpreter()).matches()).isEmpty();
  }

  /** The options overrule the script's directives, whose {@code %A} would be the part's own id. */
  @Override
  public String laterPart(Request part, String command, String firstId) {
    StringBuilder call =
        new StringBuilder("env " + FIRST_ID + "=\"" + firstId + "\" \\\n  " + command);
    for (String name : FILES) {
      part.options()
          .value(name)
          .flatMap(pattern -> PartPattern.withArrayId(pattern, firstId))
          .ifPresent(code -> call.append(" \\\n  --" + name + "=" + code));
    }
    return call.toString();
  }

  @Override
  public String idSuffix(Request whole, int blockSize) {
    String indices = Jobs.array(whole.job()).orElseThrow().toString().replaceAll("%.*", "");
    return "/" + indices + "/" + blockSize;
  }

  @Override
  public BatchScript.Part<Request> emptyJob(Request whole) {
    Report report = new Report();
    OptionList options = new OptionList("", report);
    whole.options().all().stream()
        .filter(option -> !NOT_FOR_EMPTY_JOB.contains(option.name()))
        .forEach(option -> options.add(option.name(), option.value(), option.field()));
    options.add("output", "/dev/null", "stdout");
    List<Encoded> directives =
        Encoded.each(options.all().stream().map(one -> one.directive(report).text()).toList());
    String text = Fixed.EMPTY_JOB.render(Map.of("directives", directives), new DirectiveQuoting());
    return new BatchScript.Part<>(
        with(options, whole), Optional.empty(), List.of(new TextFile("empty.sbatch", text, false)));
  }

  private static void check(Request whole, ArrayPart part, Report report) {
    if (!isShell(whole.job())) {
      report.error(
          CoreCode.SITE_LIMIT,
          "array",
          "the array, up to index "
              + part.whole().last()
              + ", is beyond the cluster's limit, and only a shell script can be run in parts",
          "run the script as a file, in a step's command");
    }
    if (whole.options().value("dependency").filter(own -> own.contains("aftercorr")).isPresent()) {
      report.error(
          CoreCode.SITE_LIMIT,
          "slurm.dependency",
          "the array is beyond the cluster's limit, and its parts have other indices than"
              + " aftercorr would need",
          "put both jobs in a workflow, with \"each: true\"");
    }
    if (!part.previous().isEmpty()
        && whole.options().value("dependency").filter(own -> own.contains("?")).isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          "slurm.dependency",
          "the array is beyond the cluster's limit, so its throttle makes parts wait for each"
              + " other, and Slurm cannot mix that \"and\" with this \"or\" (?)",
          "remove the throttle or the \"or\"");
    }
  }

  /** Slurm reads the directory as a part of any pattern that it is given. */
  private static void checkDefaultLog(OptionList options, Report report) {
    if (options.value("chdir").filter(path -> path.matches("(?s).*[%\\\\].*")).isPresent()) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "workdir",
          "the array is beyond the cluster's limit, and its default logs cannot be named in a"
              + " directory with % or a backslash",
          "set stdout");
    }
  }
}
