package dev.jobwright.sdk.sites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds each example against the sample in its centre's manual. The script is run with stand-ins
 * that note the launcher's options and the program's variables. Each test gives the sample's
 * options, and then all that Jobwright adds; docs/shipped-sites.md says why it does.
 */
class SamplesTest {
  private static final String SRUN_ADDS = "--mpi=cray_shasta --kill-on-bad-exit=1 ";
  private static final String PBS_ADDS = "-S /bin/bash -W umask=022 -R e ";
  private static final String GRID_ENGINE_ADDS = "-S /bin/bash -o /dev/null -j y -notify";
  private static final String LUMI =
      "--job-name=examplejob --output=examplejob.o%j --error=examplejob.e%j --nodes=2"
          + " --time=1-12:00:00 --account=project_465000000 ";
  private static final String MYRIAD = "-l h_rt=0:10:0 -l mem=1G -l tmpfs=15G ";

  private static final String LAUNCHER =
      """
      #!/bin/bash
      [[ $1 == --version ]] && { echo "$VERSION"; exit; }
      while [[ $# != 0 && $1 != @(./*|bash|srun|set_gpu_rank) ]]; do printf ' %s' "$1"; shift; done >"$HOME/options"
      [[ -n $ONLY_NOTE ]] || SLURM_LOCALID=3 exec "$@"
      """;

  @TempDir Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private String script = "";
  private boolean slurm;

  /** olcf/olcf-user-docs 274590317797, systems/frontier_user_guide.rst. */
  @Test
  void frontier() throws IOException {
    run("frontier", "frontier");
    // The directives are those of "Batch Scripts", with the one node of the launch's example.
    String shape = " -n 8 -c 7 --gpus-per-task=1";
    assertRequest("-A ABC123 -J RunSim123 -o %x-%j.out -t 1:00:00 -p batch -N 1", shape);
    // "GPU Mapping", example 1. Its -N 1, -n 8 and --gpus-per-task=1 are inherited from the job.
    assertLaunch("-c 7 --gpu-bind=closest", SRUN_ADDS + "--export=ALL", "OMP_NUM_THREADS=7");
  }

  /** Lumi-supercomputer/lumi-userguide 6c3a26c0fc8f, docs/runjobs/scheduled-jobs/lumig-job.md. */
  @Test
  void lumiWithARankForEachGpu() throws IOException {
    run("lumi", "lumi-gpu");
    assertRequest(LUMI + "--partition=standard-g --ntasks-per-node=8 --gpus-per-node=8", "");
    assertLaunch(
        "--cpu-bind=map_cpu:49,57,17,25,1,9,33,41",
        SRUN_ADDS + "--export=ALL",
        "ROCR_VISIBLE_DEVICES=3",
        "MPICH_GPU_SUPPORT_ENABLED=1");
  }

  /** The second sample of the same page. */
  @Test
  void lumiWithThreads() throws IOException {
    variables.put("SLURM_CPUS_PER_TASK", "6");
    run("lumi", "lumi-hybrid");
    assertRequest(LUMI + "--partition=standard-g --ntasks-per-node=8 --gpus-per-node=8", "-c 6");
    assertLaunch(
        "--cpu-bind=mask_cpu:7e000000000000,7e00000000000000,7e0000,7e000000,7e,7e00,7e00000000,"
            + "7e0000000000",
        SRUN_ADDS + "--export=ALL -c 6",
        "OMP_NUM_THREADS=6",
        "ROCR_VISIBLE_DEVICES=3",
        "MPICH_GPU_SUPPORT_ENABLED=1");
  }

  /** The hybrid sample of lumic-job.md, beside that page. */
  @Test
  void lumiWithoutGpus() throws IOException {
    variables.put("SLURM_CPUS_PER_TASK", "8");
    run("lumi", "lumi-cpu");
    assertRequest(LUMI + "--partition=standard --ntasks-per-node=16 --cpus-per-task=8", "");
    assertLaunch("", SRUN_ADDS + "--export=ALL -c 8", "OMP_NUM_THREADS=8");
  }

  /** eth-cscs/cscs-docs 80abed138e7c, docs/running/slurm.md, "One rank per GPU". */
  @Test
  void daint() throws IOException {
    run("daint", "daint");
    assertRequest(
        "--job-name=gh200-single-rank-per-gpu --nodes=2 --ntasks-per-node=4 --gpus-per-task=1",
        "-p normal");
    assertLaunch("", SRUN_ADDS);
  }

  /** docs.nersc.gov/systems/perlmutter/running-jobs, the sample in which a task sees one GPU. */
  @Test
  void perlmutter() throws IOException {
    run("perlmutter", "perlmutter");
    assertRequest(
        "-A m9999 -C gpu -q regular -t 1:00:00 -N 1 --ntasks-per-node=4 -c 32 --gpus-per-task=1",
        "-J perlmutter");
    // The sample gives this option through SLURM_CPU_BIND.
    assertLaunch("--cpu-bind=cores", SRUN_ADDS + "-c 32");
  }

  /** argonne-lcf/user-guides 7d04a3f91d5e, docs/running-jobs/example-job-scripts.md, on GPUs. */
  @Test
  void polaris() throws IOException {
    run("polaris", "polaris");
    // The sample joins its logs with "-j oe".
    assertRequest(
        "-l select=2:system=polaris -l place=scatter -l walltime=0:30:00 -l filesystems=home:eagle"
            + " -q debug -A Catalyst",
        PBS_ADDS + "-j eo -N polaris");
    assertLaunch(
        "-n 8 --ppn 4 --depth=8 --cpu-bind depth",
        "",
        "OMP_NUM_THREADS=1",
        "OMP_PLACES=threads",
        "MPICH_GPU_SUPPORT_ENABLED=1");
  }

  /** NCAR/HPC-Docs b4f71ff435a9, docs/pbs/job-scripts/derecho-job-script-examples-content.md. */
  @Test
  void derechoWithThreads() throws IOException {
    run("derecho", "derecho-cpu");
    assertRequest(
        "-A UABC0001 -N hybrid_job -q main -l walltime=01:00:00"
            + " -l select=2:ncpus=128:mpiprocs=32:ompthreads=4",
        PBS_ADDS + "-j eo -l place=scatter");
    assertLaunch("--cpu-bind depth -n 64 -ppn 32 -d 4", "", "OMP_NUM_THREADS=4");
    assertThat(Files.readString(folder.resolve("modules")))
        .containsSubsequence("purge", "ncarenv/23.09", "intel-oneapi", "craype", "cray-mpich");
  }

  /** The second sample of the same page. */
  @Test
  void derechoWithGpus() throws IOException {
    run("derecho", "derecho-gpu");
    assertRequest(
        "-A UABC0001 -N gpu_job -q main -l walltime=01:00:00"
            + " -l select=2:ncpus=64:mpiprocs=4:ngpus=4",
        PBS_ADDS + "-j eo -l place=scatter -l ompthreads=16");
    assertLaunch("-n 8 -ppn 4", "-d 16 --cpu-bind depth", "OMP_NUM_THREADS=1", "WRAPPED=yes");
  }

  /**
   * UCL-RITS/mkdocs-rc-docs 4674bf2d3599, mkdocs-project-dir/docs/Example_Jobscripts.md. The choice
   * of A100s is from Clusters/Myriad.md.
   */
  @ParameterizedTest
  @CsvSource({
    "myriad-threads, -N Multi-threaded_Job -pe smp 16",
    "myriad-gpu, -N GPUJob -l gpu=2 -ac allow=L"
  })
  void myriad(String example, String request) throws IOException {
    run("myriad", example);
    assertRequest(MYRIAD + request + " -wd " + folder, GRID_ENGINE_ADDS);
    assertThat(script).startsWith("#!/bin/bash -l\n");
    assertThat(folder.resolve("seen")).exists();
    assertThat(folder.resolve("options")).doesNotExist();
  }

  /** The sample starts its ranks with gerun; Experienced_Users.md has this launch beside it. */
  @Test
  void myriadWithMpi() throws IOException {
    variables.put("VERSION", "Intel(R) MPI Library for Linux* OS, Version 2021.6");
    run("myriad", "myriad-mpi");
    assertRequest(MYRIAD + "-N MadScience_1_16 -pe mpi 16 -wd " + folder, GRID_ENGINE_ADDS);
    Path options = folder.resolve("options");
    Files.writeString(options, Files.readString(options).replaceAll("/\\S+", "FILE"));
    assertLaunch("-np 16 -machinefile FILE", "-genvnone");
  }

  /** AMD's guide to rocgdb, and HCC's page on Forge. Both start interactive jobs. */
  @ParameterizedTest
  @CsvSource({
    "aac, rocgdb/node, SALLOC, -N 1 --exclusive --mem=0 --gres=gpu:8"
        + " -p 256C8G1H_MI325X_Ubuntu22 --account=myteam",
    "swan, forge/connect, SRUN, --pty --qos=short",
    "swan, forge/serial, SRUN, --pty --time=2:00:00",
    "swan, forge/mpi, SRUN, --pty --time=2:00:00 --ntasks=4",
    "swan, forge/cuda, SRUN, --pty --time=2:00:00 --partition=gpu --gres=gpu"
  })
  void interactiveJobs(String site, String example, Target target, String options)
      throws IOException {
    variables.put("ONLY_NOTE", "yes");
    Path job = Project.example("guides/" + example + ".yaml");
    slurm = true;
    execute(Renderer.at(site(site)).render(job, target).main().text());
    assertThat(Options.facts(Files.readString(folder.resolve("options")), true))
        .isEqualTo(Options.facts(options + " -J " + example.replaceAll(".*/", ""), true));
  }

  /** Nikhef's page on GPU jobs matches TARGET.GPUs_DeviceName, and this each GPU's own name. */
  @Test
  void stoomboot() {
    assertThat(submitFile("v100"))
        .contains("request_gpus = 1", "require_gpus = regexp(\"V100\", DeviceName, \"i\")");
    assertThat(submitFile("tensorflow"))
        .contains(
            "request_gpus = 1",
            "require_gpus = regexp(\"MI50|gfx906\", DeviceName, \"i\")",
            "+SingularityImage = \"/cvmfs/unpacked.nikhef.nl/ndpf/rocm-tensorflow/\"");
  }

  private List<String> submitFile(String example) {
    Path job = Project.example("guides/htcondor-gpus/" + example + ".yaml");
    Artifacts files = Condor.at(site("stoomboot")).batch(SpecFiles.create().readJob(job));
    return files.main().text().lines().toList();
  }

  private Site site(String name) {
    return Sites.in(folder.resolve("none")).find(name);
  }

  private void run(String name, String example) throws IOException {
    String text = Files.readString(Project.example("sites/" + example + ".yaml"));
    assertThat(text).doesNotContainPattern("(slurm|pbs|gridengine|launcherOptions):");
    Path job = folder.resolve(example + ".yaml");
    Files.writeString(job, text.replace("/home/uccaxxx/Scratch/output", folder.toString()));
    Site site = site(name);
    Artifacts files = Renderer.at(site).render(job, Target.of(site).orElseThrow());
    assertThat(files.warnings())
        .allMatch(found -> found.severity() == Diagnostic.Severity.NOTE)
        .anyMatch(found -> found.message().contains("was not tried there"));
    script = files.main().text();
    slurm = site.scheduler().orElseThrow().equals("slurm");
    execute(script);
  }

  private void execute(String text) throws IOException {
    for (String launcher : List.of("srun", "salloc", "mpiexec", "mpirun")) {
      program(launcher, LAUNCHER);
    }
    for (String name :
        List.of(
            "solver",
            "hello_jobstep",
            "hello_affinity",
            "gpus_for_tasks",
            "example",
            "simulate",
            "mygpucode")) {
      program(name, "#!/bin/sh\nenv >seen\n");
    }
    program("set_gpu_rank", "#!/bin/sh\nWRAPPED=yes exec \"$@\"\n");
    Files.writeString(folder.resolve("nodes"), "localhost\nother\n");
    Files.writeString(folder.resolve("slots"), "localhost 16 all.q UNDEFINED\n");
    Files.writeString(folder.resolve("job.sh"), text);
    Map<String, String> all = new HashMap<>();
    all.put("PATH", folder + ":" + System.getenv("PATH"));
    all.put("BASH_FUNC_module%%", "() { echo \"$*\" >>\"$HOME/modules\"; }");
    all.put("VERSION", "mpiexec version 1.2.12 revision 1");
    all.put("SLURM_CPUS_PER_TASK", "7");
    all.put("PBS_NODEFILE", folder + "/nodes");
    all.put("PE_HOSTFILE", folder + "/slots");
    all.put("NSLOTS", "16");
    List.of("HOME", "TMPDIR", "PBS_O_WORKDIR", "SGE_O_WORKDIR")
        .forEach(name -> all.put(name, folder.toString()));
    List.of("SLURM_JOB_ID", "PBS_JOBID", "JOB_ID").forEach(name -> all.put(name, "7"));
    all.putAll(variables);
    Processes.run(folder, all, "", List.of("bash", "job.sh")).succeeded();
  }

  private void program(String name, String text) throws IOException {
    assertThat(Files.writeString(folder.resolve(name), text).toFile().setExecutable(true)).isTrue();
  }

  private void assertRequest(String sample, String added) {
    String directives =
        script
            .lines()
            .filter(line -> line.matches("#(SBATCH|PBS|\\$) .*"))
            .map(line -> line.substring(line.indexOf(' ')))
            .collect(Collectors.joining());
    assertThat(Options.facts(directives, slurm)).isEqualTo(expected(sample, added));
  }

  private void assertLaunch(String sample, String added, String... seen) throws IOException {
    assertThat(Options.facts(Files.readString(folder.resolve("options")), slurm))
        .isEqualTo(expected(sample, added));
    assertThat(Files.readAllLines(folder.resolve("seen"))).containsAll(List.of(seen));
  }

  /** An addition cannot hide a changed value, since the sample's own fact must be there too. */
  private Set<String> expected(String sample, String added) {
    return Options.facts(sample + " " + added, slurm);
  }
}
