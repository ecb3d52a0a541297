package dev.jobwright.core.internal.script;

import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The templates and fixed shell code of this package. */
final class ScriptTemplates {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> ScriptTemplates.class.getResourceAsStream(file));

  static final Layout PROLOGUE = Layout.load(FILES, "prologue.ftl");
  static final Layout MAIN = Layout.load(FILES, "main.ftl");
  static final Layout SETUP = Layout.load(FILES, "setup.ftl");
  static final Layout ROW_LOOK_UP = Layout.load(FILES, "row-look-up.ftl");
  static final Layout COMMAND_STEP = Layout.load(FILES, "command-step.ftl");
  static final Layout SHELL_STEP = Layout.load(FILES, "shell-step.ftl");
  static final Layout BACKGROUND = Layout.load(FILES, "background.ftl");
  static final Layout SIGNAL_SUBSHELL = Layout.load(FILES, "signal-subshell.ftl");
  static final Layout IMAGE_STEP = Layout.load(FILES, "image-step.ftl");
  static final Layout JOB_BODY = Layout.load(FILES, "job-body.ftl");
  static final Layout JOB_FILES = Layout.load(FILES, "job-files.ftl");
  static final Layout FORWARD_TERM = Layout.load(FILES, "forward-term.ftl");
  static final Layout RETRIES = Layout.load(FILES, "retries.ftl");

  private ScriptTemplates() {}
}
