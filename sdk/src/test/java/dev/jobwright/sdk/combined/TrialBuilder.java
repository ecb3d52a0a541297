package dev.jobwright.sdk.combined;

import static java.util.stream.Collectors.joining;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.combined.Feature.Array;
import dev.jobwright.sdk.combined.Feature.ContainerKeys;
import dev.jobwright.sdk.combined.Feature.Engine;
import dev.jobwright.sdk.combined.Feature.Environment;
import dev.jobwright.sdk.combined.Feature.Files;
import dev.jobwright.sdk.combined.Feature.Form;
import dev.jobwright.sdk.combined.Feature.Launch;
import dev.jobwright.sdk.combined.Feature.Library;
import dev.jobwright.sdk.combined.Feature.Retries;
import dev.jobwright.sdk.combined.Feature.Scope;
import dev.jobwright.sdk.combined.Feature.SetUp;
import dev.jobwright.sdk.combined.Feature.Steps;
import dev.jobwright.sdk.combined.Feature.Streams;
import dev.jobwright.sdk.combined.Feature.Workdir;
import dev.jobwright.testsupport.Userland;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Writes the job that a user would write to run the probe with a combination of features. */
final class TrialBuilder {
  private final Combination features;
  private final Random random;
  private final JobSpec.Builder job = JobSpec.builder("job");
  private final Map<String, String> files = new LinkedHashMap<>();

  /** The job's and the steps' directories, each empty or with a slash at its end. */
  private final String jobFolder;

  private final String stepFolder;

  TrialBuilder(Combination features, Random random) {
    this.features = features;
    this.random = random;
    // Lmod garbles its own table if the path of a module is not ASCII.
    String folder = features.has(SetUp.MODULE) ? "job folder" : name("job");
    this.jobFolder = features.has(Workdir.OF_THE_JOB, Workdir.AT_RUN_TIME) ? folder + "/" : "";
    this.stepFolder = features.has(Workdir.OF_THE_STEP) ? name("step") + "/" : "";
  }

  Trial build(String name) {
    job.name(name)
        .resources(new Shape(features).ofJob())
        .retries(features.has(Retries.ONE) ? 1 : 0);
    addEnvironment();
    addWorkdir();
    addSetUp();
    addArray();
    if (!features.has(Engine.NONE, ContainerKeys.ON_THE_STEP)) {
      job.container(container());
    }
    if (features.has(Streams.NAMED_LOGS)) {
      job.stdout(forEachTask(name("log"))).stderr(forEachTask(name("errors")));
    }
    if (features.has(Files.MOVED) && features.has(Cluster.CONDOR)) {
      job.with(CondorOptions.builder().transfer(FileTransfer.ALWAYS).build());
    }
    // Only the program of a command travels by itself, unless shell set-up might make it.
    if (features.has(Form.SHELL, Workdir.OF_THE_STEP, SetUp.SHELL)) {
      job.inputFile(stepFolder + "probe");
    }
    for (int i = 0; i < (features.has(Steps.ONE) ? 1 : 2); i++) {
      job.step(step(i));
    }
    return new Trial(features, job.build(), files, jobFolder + stepFolder + "probe");
  }

  private void addEnvironment() {
    job.env("PROBE_JOB", text()).env("PROBE_LAST_WINS", "job");
    if (random.nextBoolean()) {
      job.env("PROBE_DERIVED", Word.env("PROBE_JOB").append(text()));
    }
    if (!features.has(Environment.DEFAULT)) {
      job.inheritEnv(features.has(Environment.INHERITED));
    }
  }

  private void addWorkdir() {
    if (features.has(Workdir.OF_THE_JOB)) {
      job.workdir(withoutSlash(jobFolder));
    } else if (features.has(Workdir.AT_RUN_TIME)) {
      job.workdir(Word.env("PROBE_UNSET", withoutSlash(jobFolder)));
    }
  }

  private void addSetUp() {
    String variable = Trial.FROM_SET_UP.getKey();
    String value = Trial.FROM_SET_UP.getValue();
    String export = "export " + variable + "=" + quoted(value);
    if (features.has(SetUp.SHELL)) {
      job.setup(Setup.shell(export));
    } else if (features.has(SetUp.SOURCE)) {
      job.setup(Setup.source(file(name("set-up"), export)));
    } else if (features.has(SetUp.MODULE)) {
      file("my modules/probe/1.lua", "setenv('%s', '%s')".formatted(variable, value));
      if (features.has(Scope.JOB)) {
        // The image has Lmod, but no /etc/profile.d to define it.
        job.setup(Setup.source("/usr/share/lmod/lmod/init/bash"));
      }
      job.inputFile("my modules").setup(Setup.moduleUse("my modules"), Setup.modules("probe/1"));
    }
  }

  private void addArray() {
    if (features.has(Array.INDICES)) {
      ArraySpec indices = ArraySpec.of(1, 3 + random.nextInt(9));
      job.array(random.nextInt(4) == 0 ? indices.withThrottle(1) : indices);
    } else if (features.has(Array.ROWS)) {
      List<Map<String, String>> rows = new ArrayList<>(List.of(row(), row()));
      if (random.nextBoolean()) {
        rows.add(row());
        job.array(ArraySpec.of(0, 2));
      }
      job.rows(rows);
    }
  }

  private Map<String, String> row() {
    Map<String, String> row = new LinkedHashMap<>();
    row.put("first", text());
    row.put("second", text());
    return row;
  }

  private ContainerSpec container() {
    boolean full =
        !features.has(Library.NONE) || (features.has(SetUp.MODULE) && features.has(Scope.JOB));
    String podman = full ? Userland.IMAGE : "localhost/busybox";
    String folder = full ? Userland.FOLDER : "/opt/images/busybox";
    ContainerSpec.Builder container =
        ContainerSpec.builder(features.has(Engine.PODMAN) ? podman : folder)
            .engine(ContainerSpec.Engine.valueOf(features.get(Engine.class).name()))
            .scope(ContainerSpec.Scope.valueOf(features.get(Scope.class).name()));
    if (features.has(ContainerKeys.MOUNT_AND_ENV)) {
      String mounted = name("mounted");
      String source = (features.has(Scope.JOB) ? "" : stepFolder) + mounted;
      file(source + "/file", text());
      job.inputFile(source);
      container
          .mount(Mount.of("./" + mounted, "/data").asReadOnly())
          .env("PROBE_CONTAINER", random.nextBoolean() ? Word.text(text()) : Word.env("PROBE_JOB"))
          .env("PROBE_LAST_WINS", "container")
          .passEnv(Trial.FROM_SET_UP.getKey());
    }
    return container.build();
  }

  private Step step(int number) {
    List<Word> arguments = new ArrayList<>(List.of(Word.text("step=" + number)));
    arguments.add(features.has(Array.NONE) ? Word.text("index=") : indexAfter("index="));
    Step.Builder step = Step.builder("./probe").resources(new Shape(features).ofStep());
    step.launcher(Launcher.valueOf(features.get(Launch.class).name()));
    if (!features.has(Library.NONE)) {
      step.mpi(Mpi.Implementation.valueOf(features.get(Library.class).name()));
    }
    if (!features.has(Engine.NONE) && features.has(ContainerKeys.ON_THE_STEP)) {
      step.container(container());
    }
    if (!stepFolder.isEmpty()) {
      step.workdir(withoutSlash(stepFolder));
    }
    if (features.has(Steps.PARALLEL, Steps.PARALLEL_WITH_SHARES)) {
      step.parallel(true);
      arguments.add(forEachTask("here=started" + number));
      arguments.add(forEachTask("meet=started" + (1 - number)));
    }
    // Only the first step has variables, which must not reach the second.
    if (number == 0 && random.nextBoolean()) {
      step.env("PROBE_STEP", text()).env("PROBE_LAST_WINS", "step");
    }
    addFiles(number, step, arguments);
    addValues(arguments);
    return (features.has(Form.SHELL) ? asShell(step, arguments) : asCommand(step, arguments))
        .build();
  }

  private void addFiles(int number, Step.Builder step, List<Word> arguments) {
    if (!features.has(Files.NONE)) {
      String folder = "in" + number;
      String input = file(folder + "/" + name("data"), text());
      job.inputFile(random.nextBoolean() ? folder : input);
      arguments.add(Word.text("read=" + (stepFolder.isEmpty() ? "" : "../") + input));

      Word result = forEachTask(name("result" + number));
      OutputFile output = OutputFile.of(Word.text(stepFolder).append(result));
      job.outputFile(
          features.has(Files.MOVED)
              ? output.withDestination(forEachTask(name("moved" + number)))
              : output);
      arguments.add(Word.text("write=").append(result));
    }
    if (features.has(Streams.STEP_FILES)) {
      String input = name("stdin" + number);
      Word output = forEachTask(name("stdout" + number));
      job.inputFile(file(stepFolder + input, text()));
      job.outputFile(OutputFile.of(Word.text(stepFolder).append(output)));
      step.stdin(input).stdout(output);
      // mpirun gives the other ranks no input, and MPICH's does not close it.
      if (features.has(Library.NONE)) {
        arguments.add(Word.text("stdin"));
      }
    }
    if (!features.has(Engine.NONE) && features.has(ContainerKeys.MOUNT_AND_ENV)) {
      arguments.add(Word.text("read=/data/file"));
    }
  }

  private void addValues(List<Word> arguments) {
    for (int i = 0; i < 3; i++) {
      arguments.add(Word.text(text()));
    }
    List<Word> references = new ArrayList<>(List.of(Word.jobName(), Word.env("PROBE_JOB")));
    if (!features.has(SetUp.NONE)) {
      references.add(Word.env(Trial.FROM_SET_UP.getKey()));
    }
    if (!features.has(Environment.CLEAN)) {
      references.add(Word.env(Trial.FROM_SUBMITTER.getKey()));
    }
    if (features.has(Launch.SRUN) && features.has(Form.COMMAND)) {
      references.add(Word.env("SLURM_PROCID"));
    }
    // Not every job gets one, since on some targets a reference alone calls for a script.
    references.stream().filter(unused -> random.nextBoolean()).forEach(arguments::add);
    if (features.has(Array.ROWS)) {
      arguments.add(Word.row("first"));
      arguments.add(Word.row("second").append(text()));
    }
  }

  private static Step.Builder asCommand(Step.Builder step, List<Word> arguments) {
    arguments.forEach(step::arg);
    return step;
  }

  /** Shell code holds no references, so each word that has one goes through a variable. */
  private Step.Builder asShell(Step.Builder step, List<Word> arguments) {
    List<String> words = new ArrayList<>();
    for (Word argument : arguments) {
      String variable = "ARGUMENT_" + words.size();
      if (argument.asText().isEmpty()) {
        step.env(variable, argument);
      }
      words.add(argument.asText().map(TrialBuilder::quoted).orElse("\"$" + variable + "\""));
    }
    String end = List.of("", " | cat", " # The end.", "\ntrue\n").get(random.nextInt(4));
    return step.shell(words.stream().collect(joining(" \\\n  ", "./probe ", end)));
  }

  /** Writes a file below the job's directory, and gives its path back. */
  private String file(String path, String content) {
    files.put(jobFolder + path, content);
    return path;
  }

  /** A name that the tasks of an array do not share. */
  private Word forEachTask(String name) {
    return features.has(Array.NONE) ? Word.text(name) : indexAfter(name + "-");
  }

  private static Word indexAfter(String text) {
    return Word.text(text).append(Word.arrayIndex());
  }

  private String name(String start) {
    return start + features.get(Text.class).inPath(random) + (random.nextInt(20) == 0 ? "" : ".x");
  }

  private String text() {
    return features.get(Text.class).any(random);
  }

  private static String withoutSlash(String folder) {
    return folder.substring(0, folder.length() - 1);
  }

  static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
