package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.ScratchFile.Role;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.spi.Sandbox;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.LineWrap;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The code that makes a job's scratch folders, fills them and brings the outputs back. A {@link
 * Sandbox} is that folder already, unless the job or the site names another place.
 */
final class ScratchLines {
  /** The status of a job whose files cannot be copied: EX_IOERR of sysexits.h. */
  static final int COPY_FAILED = 74;

  private static final String REMEMBER_DIRECTORY = "scratch_origin=$PWD";

  private static final class Fixed {
    static final ShellFunction FILES = load("scratch_file");
    static final ShellFunction ENTER = load("enter_scratch");
    static final ShellFunction KEEP = load("keep_scratch");
    static final ShellFunction SAVE = load("save_output");

    private static ShellFunction load(String name) {
      return ShellFunction.load(ScriptTemplates.FILES, name);
    }
  }

  private final RenderContext context;
  private final JobSpec job;
  private final List<ScratchFile> files;
  private final Optional<Sandbox> sandbox;
  private final Optional<Word> parent;
  private final boolean copies;

  /** The files are those of the whole job, of which the context may hold only the shape. */
  private ScratchLines(RenderContext context) {
    this.context = context;
    this.job = context.whole();
    this.files = ScratchFile.in(job).stream().filter(file -> !file.differsByTask()).toList();
    this.sandbox = context.platform().sandbox();
    this.parent = Jobs.scratchParent(job, context.site());
    this.copies = sandbox.isEmpty() || parent.isPresent();
  }

  /** Empty for a job without scratch, and inside a job's container. */
  static Optional<ScratchLines> of(RenderContext context) {
    return context.job().scratch().isEmpty()
            || context.job().steps().isEmpty()
            || context.platform() instanceof InsideContainer
        ? Optional.empty()
        : Optional.of(new ScratchLines(context));
  }

  /** Lines before set-up, which may leave the job's directory. */
  List<String> beforeSetup() {
    return copies && !entersDirectoryLate() ? List.of(REMEMBER_DIRECTORY) : List.of();
  }

  /** Lines before the job's variables, which may read the folder's name. */
  List<String> naming() {
    if (!copies) {
      return List.of();
    }
    boolean ofJob = job.scratch().orElseThrow().parent().isPresent();
    Word under =
        parent
            .map(path -> SetupLines.withDeclaredValues(path, job.env()))
            .orElse(Word.env("TMPDIR", "/tmp"));
    return List.of(
        "name_scratch "
            + context.quote(ofJob ? "scratch.under" : "site.scratch", under)
            + " "
            + context.quote("scratch", Word.jobId()));
  }

  /** The functions that {@link #naming} calls. */
  List<ShellFunction> namingHelpers() {
    return copies ? List.of(ShellFunction.load(ScriptTemplates.FILES, "name_scratch")) : List.of();
  }

  /** Lines that say which files go where. A word that cannot be read ends the job here. */
  List<String> plan() {
    List<String> lines = new ArrayList<>();
    if (!copies) {
      if (!context.platform().providesContainer()) {
        lines.add("cd -- \"$JOBWRIGHT_SCRATCH\"");
      }
      files.stream()
          .filter(file -> file.role() == Role.FOLDER)
          .forEach(file -> lines.add("mkdir -p -- " + context.quote(file.field(), file.path())));
      return lines;
    }
    if (entersDirectoryLate()) {
      lines.add(REMEMBER_DIRECTORY);
    }
    if (job.checkpoint().isPresent()) {
      lines.add("scratch_resumes=1");
    }
    for (ScratchFile file : files) {
      List<String> words = new ArrayList<>(List.of(Fixed.FILES.name()));
      words.add(Spelling.of(file.role().name()));
      words.add(context.quote(file.field(), onNode(file)));
      // From a sandbox, the scheduler takes a file to its destination.
      file.destination()
          .filter(any -> sandbox.isEmpty())
          .ifPresent(to -> words.add(context.quote(file.field(), to)));
      lines.add(String.join("\n", LineWrap.continued(LineWrap.split(words))));
    }
    return lines;
  }

  /** No step runs, not even one that always does, unless it can run in the folder. */
  List<String> entering() {
    return copies
        ? List.of("enter_scratch || { keep_status " + COPY_FAILED + "; end_steps; }")
        : List.of();
  }

  List<String> leaving() {
    List<String> lines = new ArrayList<>();
    if (copies) {
      // A job whose checkpoint is not back must not look as if it could continue.
      lines.add(
          job.checkpoint().isPresent()
              ? "leave_scratch || job_status=" + COPY_FAILED
              : "leave_scratch || keep_status " + COPY_FAILED);
    }
    if (sandbox.isPresent() && hasOutputs()) {
      String folder = context.shell().quote(sandbox.get().savedOnFailure());
      if (!copies) {
        lines.add("cd -- \"$JOBWRIGHT_SCRATCH\" || exit");
      }
      files.stream()
          .filter(ScratchFile::isOutput)
          .map(file -> context.quote(file.field(), file.path()))
          .forEach(path -> lines.add(Fixed.SAVE.name() + " " + folder + " " + path));
    }
    return lines;
  }

  List<ShellFunction> helpers() {
    List<ShellFunction> helpers = new ArrayList<>();
    if (copies) {
      Optional<EachNode> nodes = context.platform().eachNode();
      helpers.add(firstNode(nodes));
      nodes.ifPresent(each -> helpers.add(Fixed.KEEP));
      nodes.ifPresent(each -> helpers.addAll(each.helpers()));
      helpers.add(Fixed.FILES);
    }
    if (sandbox.isPresent() && hasOutputs()) {
      helpers.add(Fixed.SAVE);
    }
    return helpers;
  }

  private static ShellFunction firstNode(Optional<EachNode> nodes) {
    List<String> start = new ArrayList<>();
    nodes.ifPresent(
        each -> {
          start.add("keeper_counts=() keeper_orders=() keeper_answers=() keeper_sent=()");
          start.addAll(each.preparation());
          for (EachNode.Group group : each.groups()) {
            start.add(
                "start_keepers " + group.count() + " \\\n  " + group.command() + " || status=1");
          }
        });
    boolean many = nodes.isPresent();
    return Fixed.ENTER
        .withLines("START_KEEPERS", String.join("\n", start))
        .withLines("AWAIT_READY", many ? "await_keepers first || status=1" : "")
        .withLines("DISCARD", many ? "tell_keepers discard\nawait_keepers last" : "")
        .with("    DELIVER\n", many ? "    tell_keepers deliver\n" : "")
        .with(
            "    AWAIT_DONE\n",
            many ? "    await_keepers last || others=1\n    report_overlaps\n" : "");
  }

  /** In a sandbox, an input with an absolute path or a URL has arrived under its last name. */
  private Word onNode(ScratchFile file) {
    String start = Words.leadingText(file.path());
    return sandbox.isPresent()
            && file.role() == Role.IN
            && (start.startsWith("/") || start.contains("://"))
        ? Words.lastName(file.path())
        : file.path();
  }

  private boolean entersDirectoryLate() {
    return Jobs.hasRunTimeWorkdir(job) && sandbox.isEmpty();
  }

  private boolean hasOutputs() {
    return files.stream().anyMatch(ScratchFile::isOutput);
  }
}
