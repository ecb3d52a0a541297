package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Script;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.format.backend.BackEndFormats;
import dev.jobwright.sdk.internal.format.common.ContainerFormat;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.format.common.LogFormat;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.format.common.SetupFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.List;
import java.util.Optional;

/** The keys of a job. */
public final class JobFormat {
  private record JobFiles(List<Word> in, List<OutputFile> out) {}

  private static final JobFiles NO_FILES = new JobFiles(List.of(), List.of());

  private static final Codec<OutputFile> OUTPUT =
      Mapping.from(OutputFile.of(Word.text("none")))
          .required(
              "path",
              "Where the job writes it.",
              Codecs.PATH,
              OutputFile::path,
              (placeholder, path) -> OutputFile.of(path))
          .key(
              "to",
              "Where it is moved at the end; with a last slash, the folder to move it into.",
              Codecs.PATH,
              OutputFile::destination,
              OutputFile::withDestination)
          .shorthand("path");

  private static final Codec<JobFiles> FILES =
      Mapping.from(NO_FILES)
          .each(
              "in",
              "Files that the job needs.",
              Codecs.oneOrMore(Codecs.PATH),
              JobFiles::in,
              (files, path) -> new JobFiles(Copies.plus(files.in(), path), files.out()))
          .each(
              "out",
              "Files that the job makes.",
              Codecs.oneOrMore(OUTPUT),
              JobFiles::out,
              (files, file) -> new JobFiles(files.in(), Copies.plus(files.out(), file)));

  private static final Codec<List<String>> INDICES = Codecs.oneOrMore(Codecs.TEXT);

  /** In a list, a bare number can only be an index. */
  private static final Codec<ArraySpec> ARRAY =
      Codec.of(
          (node, at) -> {
            String text = String.join(",", INDICES.read(node, at));
            boolean oneIndex = node instanceof Node.Sequence && text.matches("\\d+");
            return ArraySpec.parse(oneIndex ? text + "-" + text : text);
          },
          array -> Codecs.TEXT.write(array.toString()),
          INDICES.schema());

  private static final Codec<Script> SCRIPT =
      Mapping.from(Script.of("/bin/bash", ""))
          .required(
              "interpreter",
              "What follows #! on the first line.",
              Codecs.RAW,
              Script::interpreter,
              (script, line) -> Script.of(line, script.body()))
          .required(
              "body",
              "The rest of the script, never touched.",
              Codecs.RAW,
              Script::body,
              (script, body) -> Script.of(script.interpreter(), body));

  public static final FileFormat<JobSpec> FORMAT =
      new FileFormat<>(
          JobSpec.class,
          new StatedKeysCodec(mapping()),
          (job, origin) -> job.toBuilder().with(origin).build(),
          SchedulerTargets::forJobs);

  private JobFormat() {}

  /** A new mapping of a job's keys, which a workflow may add to. */
  static Mapping<JobSpec, JobSpec.Builder> mapping() {
    return Mapping.of(() -> JobSpec.builder("job"), JobSpec.Builder::build)
        .key(
            "name",
            "The job's name; the file's if absent.",
            Codecs.TEXT,
            job -> Optional.of(job.name()),
            JobSpec.Builder::name)
        .and(
            ResourcesFormat.keys(
                "job", JobSpec::resources, JobSpec.Builder::build, JobSpec.Builder::resources))
        .defaulted(
            "queue",
            "The queue (Slurm's partition), or several.",
            Codecs.NAMES,
            JobSpec::queues,
            (job, queues) -> job.queue(queues.toArray(String[]::new)))
        .alias("partition", "queue")
        .key(
            "account",
            "The account that is charged.",
            Codecs.TEXT,
            JobSpec::account,
            JobSpec.Builder::account)
        .key("qos", "The quality of service.", Codecs.TEXT, JobSpec::qos, JobSpec.Builder::qos)
        .key(
            "workdir",
            "The job's directory.",
            Codecs.PATH,
            JobSpec::workdir,
            JobSpec.Builder::workdir)
        .key(
            "stdout",
            "The log of standard output.",
            LogFormat.LOG,
            JobSpec::stdout,
            JobSpec.Builder::stdout)
        .key(
            "stderr",
            "The log of standard error.",
            LogFormat.LOG,
            JobSpec::stderr,
            JobSpec.Builder::stderr)
        .key(
            "array",
            "The indices to run for, such as 0-99%10.",
            ARRAY,
            JobSpec::array,
            JobSpec.Builder::array)
        .defaulted(
            "rows",
            "Rows of values; the job runs once for each and reads ${row.NAME}.",
            Codec.lazy(() -> RowsFormat.ROWS),
            JobSpec::rows,
            JobSpec.Builder::rows)
        .defaulted(
            "retries",
            "How often the job is run again after it fails.",
            Codecs.INTEGER,
            JobSpec::retries,
            JobSpec.Builder::retries)
        .key(
            "inheritEnv",
            "Whether the job gets the submitter's environment.",
            Codecs.FLAG,
            JobSpec::inheritEnv,
            JobSpec.Builder::inheritEnv)
        .entries(
            "env",
            "Variables for all steps, set after set-up.",
            Codecs.variables(Codecs.WORD),
            JobSpec::env,
            JobSpec.Builder::env)
        .entries(
            "secrets",
            "Variables whose values reach the steps and no script, argument list or log.",
            Codec.lazy(() -> SecretFormat.SECRETS),
            JobSpec::secrets,
            JobSpec.Builder::secret)
        .defaulted(
            "files",
            "Files to move where the file system is not shared.",
            FILES,
            job -> new JobFiles(job.inputFiles(), job.outputFiles()),
            JobFormat::withFiles)
        .defaulted(
            "scratch",
            "Whether the steps run in a folder on each node's own disk, or where that is made.",
            Codec.lazy(() -> ScratchFormat.SCRATCH),
            JobSpec::scratch,
            (job, scratch) -> scratch.map(job::scratch).orElse(job))
        .key(
            "checkpoint",
            "How the job continues past its time limit.",
            Codec.lazy(() -> CheckpointFormat.CHECKPOINT),
            JobSpec::checkpoint,
            JobSpec.Builder::checkpoint)
        .key(
            "container",
            "The container of every step that names none.",
            Codec.lazy(() -> ContainerFormat.CONTAINER),
            JobSpec::container,
            JobSpec.Builder::container)
        .and(BackEndFormats::jobKeys)
        .each(
            "setup",
            "What prepares the environment.",
            SetupFormat.SETUP,
            JobSpec::setup,
            (job, setup) -> job.setup(setup))
        .defaulted(
            "steps",
            "What runs, in order.",
            Codecs.list(StepFormat.STEP),
            JobSpec::steps,
            JobSpec.Builder::steps)
        .key(
            "script",
            "A whole script, in place of set-up and steps.",
            SCRIPT,
            JobSpec::script,
            JobSpec.Builder::script)
        .hoisting("steps", StepFormat.STEP);
  }

  private static JobSpec.Builder withFiles(JobSpec.Builder job, JobFiles files) {
    files.in().forEach(job::inputFile);
    files.out().forEach(job::outputFile);
    return job;
  }
}
