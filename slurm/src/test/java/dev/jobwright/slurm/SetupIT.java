package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Set-up with the real tools, in a script that inherits what its submitter had done with them. */
class SetupIT {
  /** How a login shell gets each tool. The bed's own is Lmod, also through BASH_ENV. */
  private enum Modules {
    LMOD(". /etc/profile.d/lmod.sh"),
    ENVIRONMENT_MODULES("unset BASH_ENV LMOD_CMD; . /opt/environment-modules/init/bash");

    final String login;

    Modules(String login) {
      this.login = login;
    }
  }

  private static final String CONDA = ". /opt/conda/etc/profile.d/conda.sh";

  private final TestBed bed = TestBed.open();

  @BeforeEach
  void writeModules() throws IOException {
    for (String name : List.of("a", "b")) {
      write(name + "/tool", "#!/bin/sh\necho " + name + "\n");
      module(name, "prepend-path PATH " + bed.directory().resolve(name));
    }
    module("refusing", "break");
    module("site", "setenv SITE kept");
    write("modules/.modulerc", "#%Module\nmodule-alias other b/1\n");
  }

  private void module(String name, String code) throws IOException {
    write("modules/" + name + "/1", "#%Module\n" + code + "\n");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(bed.directory().resolve(name).getParent());
    bed.write(name, text);
  }

  private Outcome runAfter(String submitter, Step step, Setup... setup) {
    String script = Samples.script(job(step).setup(setup));
    Processes.assertPassesShellCheck(script);
    bed.write("job", script);
    return bed.run("bash", "-c", submitter + "\nexec ./job");
  }

  private Outcome runTool(Modules tool, String submitter, Setup... setup) {
    return runAfter(
        tool.login + "; module use \"$PWD/modules\"; " + submitter, Step.of("tool"), setup);
  }

  private static void assertStopped(Outcome outcome, String message) {
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message);
  }

  @ParameterizedTest
  @EnumSource
  void aModuleComesFirstThoughTheSubmitterHadLoadedIt(Modules tool) {
    assertThat(runTool(tool, "module load a b", Setup.modules("a")).succeeded()).isEqualTo("a\n");
    assertThat(runTool(tool, "module load b; PATH=/usr/bin", Setup.modules("b/1")).succeeded())
        .isEqualTo("b\n");
  }

  @ParameterizedTest
  @EnumSource
  void anAliasOfALoadedModuleIsNoFailure(Modules tool) {
    assertThat(runTool(tool, "module load b", Setup.modules("other", "b/default")).succeeded())
        .isEqualTo("b\n");
  }

  @ParameterizedTest
  @EnumSource
  void aModuleOrFolderThatHasNoEffectStopsTheJob(Modules tool) {
    assertStopped(runTool(tool, "", Setup.modules("a", "refusing")), "refusing");
    assertStopped(runTool(tool, "", Setup.modules("absent", "a")), "absent");
    assertStopped(runTool(tool, "", Setup.moduleUse("absent"), Setup.modules("a")), "absent");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sticky", "super-sticky"})
  void aStickyModuleOutlastsAPurgeAndCanBeNamed(String tag) throws IOException {
    write("modules/.modulerc", "#%Module\nmodule-tag " + tag + " site/1\n");
    Outcome outcome =
        runAfter(
            Modules.ENVIRONMENT_MODULES.login + "; module use \"$PWD/modules\"; module load site b",
            Step.of("printenv", "LOADEDMODULES", "SITE"),
            Setup.modulePurge(),
            Setup.modules("site", "a"));
    assertThat(outcome.succeeded()).isEqualTo("site/1:a/1\nkept\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"./env", "base"})
  void aCondaEnvironmentComesBeforeAnEarlierModuleWhicheverWasActive(String active)
      throws IOException {
    write("env/conda-meta/history", "");
    write("env/bin/tool", "#!/bin/sh\necho conda\n");
    String submitter = CONDA + "; conda activate " + active;
    assertThat(
            runTool(Modules.LMOD, submitter, Setup.modules("a"), Setup.conda("./env")).succeeded())
        .isEqualTo("conda\n");
  }

  @Test
  void aVenvKeepsEarlierModulesAndStopsTheJobIfItIsBroken() {
    bed.run("python3", "-m", "venv", "--without-pip", "venv").succeeded();
    String submitter = "set -a; . venv/bin/activate";
    assertThat(runTool(Modules.LMOD, submitter, Setup.modules("a"), Setup.venv("venv")).succeeded())
        .isEqualTo("a\n");
    Step python = Step.of("python3", "-V");
    assertStopped(runAfter("mv venv moved", python, Setup.venv("moved")), "another folder");
    assertStopped(
        runAfter("mv moved venv; ln -sf /gone venv/bin/python", python, Setup.venv("venv")),
        "Python is missing");
  }
}
