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
              "The job writes the file or directory at this path.",
              Codecs.PATH,
              OutputFile::path,
              (placeholder, path) -> OutputFile.of(path))
          .key(
              "to",
              "Move it here when the job ends. The file `a` to `res/` becomes `res/a`. The folder"
                  + " `d/` to `res/` puts its contents into `res`.",
              Codecs.PATH,
              OutputFile::destination,
              OutputFile::withDestination)
          .shorthand("path");

  private static final Codec<JobFiles> FILES =
      Mapping.from(NO_FILES)
          .each(
              "in",
              "The job reads these files and directories.",
              Codecs.oneOrMore(Codecs.PATH),
              JobFiles::in,
              (files, path) -> new JobFiles(Copies.plus(files.in(), path), files.out()))
          .each(
              "out",
              "The job writes these files and directories.",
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
              "Write this after `#!` on the first line, for example `/bin/bash -l`.",
              Codecs.RAW,
              Script::interpreter,
              (script, line) -> Script.of(line, script.body()))
          .required(
              "body",
              "Write this, unchanged, as the rest of the script.",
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
            "Give the job this name. The default is the file's name. A job of a workflow"
                + " must have its own.",
            Codecs.TEXT,
            job -> Optional.of(job.name()),
            JobSpec.Builder::name)
        .and(
            ResourcesFormat.keys(
                "job", JobSpec::resources, JobSpec.Builder::build, JobSpec.Builder::resources))
        .defaulted(
            "queue",
            "Submit to this queue (partition, in Slurm), or to any one of several.",
            Codecs.NAMES,
            JobSpec::queues,
            (job, queues) -> job.queue(queues.toArray(String[]::new)))
        .alias("partition", "queue")
        .key(
            "account",
            "Charge the job to this account.",
            Codecs.TEXT,
            JobSpec::account,
            JobSpec.Builder::account)
        .key(
            "qos",
            "Request this quality of service (QOS).",
            Codecs.TEXT,
            JobSpec::qos,
            JobSpec.Builder::qos)
        .key(
            "workdir",
            "Run the job in this directory. The default is the directory that you submit"
                + " from.",
            Codecs.PATH,
            JobSpec::workdir,
            JobSpec.Builder::workdir)
        .key(
            "stdout",
            "Write the job's standard output to this file, relative to `workdir`. The default is"
                + " `slurm-ID.out` on Slurm, `NAME-ID.out` on HTCondor, and `NAME.oID` on Grid"
                + " Engine and PBS.",
            LogFormat.LOG,
            JobSpec::stdout,
            JobSpec.Builder::stdout)
        .key(
            "stderr",
            "Write the job's standard error to this file. By default it goes with standard"
                + " output.",
            LogFormat.LOG,
            JobSpec::stderr,
            JobSpec.Builder::stderr)
        .key(
            "array",
            "Run the job once for each index. `0-99%10` runs 100 tasks, ten at a time.",
            ARRAY,
            JobSpec::array,
            JobSpec.Builder::array)
        .defaulted(
            "rows",
            "Run the job once for each row of a table. The job reads a cell as `${row.NAME}`.",
            Codec.lazy(() -> RowsFormat.ROWS),
            JobSpec::rows,
            JobSpec.Builder::rows)
        .defaulted(
            "retries",
            "Run a failed job again, up to this many times. The default is 0.",
            Codecs.INTEGER,
            JobSpec::retries,
            JobSpec.Builder::retries)
        .key(
            "inheritEnv",
            "Pass all of the submitter's environment variables to the job. By default Slurm and a"
                + " local run pass all, and other schedulers pass only those that the job names.",
            Codecs.FLAG,
            JobSpec::inheritEnv,
            JobSpec.Builder::inheritEnv)
        .entries(
            "env",
            "Export these variables to all steps, in order, after `setup` has run.",
            Codecs.variables(Codecs.WORD),
            JobSpec::env,
            JobSpec.Builder::env)
        .entries(
            "secrets",
            "Pass these variables to the job, and keep their values out of scripts,"
                + " arguments and logs.",
            Codec.lazy(() -> SecretFormat.SECRETS),
            JobSpec::secrets,
            JobSpec.Builder::secret)
        .defaulted(
            "files",
            "Declare the job's inputs and outputs, so that HTCondor, `scratch` and"
                + " `--stage` can copy them.",
            FILES,
            job -> new JobFiles(job.inputFiles(), job.outputFiles()),
            JobFormat::withFiles)
        .defaulted(
            "scratch",
            "Run the steps in a private directory on each node's local disk.",
            Codec.lazy(() -> ScratchFormat.SCRATCH),
            JobSpec::scratch,
            (job, scratch) -> scratch.map(job::scratch).orElse(job))
        .key(
            "checkpoint",
            "Signal the job before its time limit, and restart it after it has saved its"
                + " state.",
            Codec.lazy(() -> CheckpointFormat.CHECKPOINT),
            JobSpec::checkpoint,
            JobSpec.Builder::checkpoint)
        .key(
            "container",
            "Run the steps in this container, unless a step has its own or sets `onHost`.",
            Codec.lazy(() -> ContainerFormat.CONTAINER),
            JobSpec::container,
            JobSpec.Builder::container)
        .and(BackEndFormats::jobKeys)
        .each(
            "setup",
            "Prepare the environment before the steps run, for example by loading modules.",
            SetupFormat.SETUP,
            JobSpec::setup,
            (job, setup) -> job.setup(setup))
        .defaulted(
            "steps",
            "Run these steps in order. The first one that fails ends the job.",
            Codecs.list(StepFormat.STEP),
            JobSpec::steps,
            JobSpec.Builder::steps)
        .key(
            "script",
            "Run this complete script in place of `setup` and `steps`.",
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
