package dev.jobwright.cli;

import dev.jobwright.cli.internal.build.BuildCommand;
import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Output;
import dev.jobwright.cli.internal.console.WrongCall;
import dev.jobwright.cli.internal.files.CheckCommand;
import dev.jobwright.cli.internal.files.ImportCommand;
import dev.jobwright.cli.internal.files.RenderCommand;
import dev.jobwright.cli.internal.files.SchemaCommand;
import dev.jobwright.cli.internal.files.SiteCommand;
import dev.jobwright.cli.internal.files.TemplatesCommand;
import dev.jobwright.cli.internal.jobs.CancelCommand;
import dev.jobwright.cli.internal.jobs.CleanCommand;
import dev.jobwright.cli.internal.jobs.FetchCommand;
import dev.jobwright.cli.internal.jobs.GpusCommand;
import dev.jobwright.cli.internal.jobs.HoldCommand;
import dev.jobwright.cli.internal.jobs.ListCommand;
import dev.jobwright.cli.internal.jobs.LogsCommand;
import dev.jobwright.cli.internal.jobs.ReleaseCommand;
import dev.jobwright.cli.internal.jobs.ResumeCommand;
import dev.jobwright.cli.internal.jobs.RunCommand;
import dev.jobwright.cli.internal.jobs.ShellCommand;
import dev.jobwright.cli.internal.jobs.StatusCommand;
import dev.jobwright.cli.internal.jobs.SubmitCommand;
import dev.jobwright.cli.internal.jobs.UsageCommand;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.sdk.Target;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code jobwright} command. It exits 1 for refused input, and 2 for wrong usage. */
@Command(
    name = "jobwright",
    description =
        "Renders and runs jobs for Slurm, Grid Engine, PBS and HTCondor, and builds"
            + " their container images.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("render", RenderCommand.class);
    COMMANDS.put("check", CheckCommand.class);
    COMMANDS.put("build", BuildCommand.class);
    COMMANDS.put("run", RunCommand.class);
    COMMANDS.put("submit", SubmitCommand.class);
    COMMANDS.put("shell", ShellCommand.class);
    COMMANDS.put("status", StatusCommand.class);
    COMMANDS.put("cancel", CancelCommand.class);
    COMMANDS.put("hold", HoldCommand.class);
    COMMANDS.put("release", ReleaseCommand.class);
    COMMANDS.put("logs", LogsCommand.class);
    COMMANDS.put("list", ListCommand.class);
    COMMANDS.put("usage", UsageCommand.class);
    COMMANDS.put("fetch", FetchCommand.class);
    COMMANDS.put("resume", ResumeCommand.class);
    COMMANDS.put("clean", CleanCommand.class);
    COMMANDS.put("gpus", GpusCommand.class);
    COMMANDS.put("import", ImportCommand.class);
    COMMANDS.put("site", SiteCommand.class);
    COMMANDS.put("templates", TemplatesCommand.class);
    COMMANDS.put("schema", SchemaCommand.class);
    COMMANDS.put("completion", CompletionCommand.class);
  }

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description =
          "Shows each command that Jobwright runs, with its host, duration and exit status.")
  boolean verbose;

  private Main() {}

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    // picocli would look for Groovy, and load converters that no option needs.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    // FreeMarker would start java.util.logging, and has nothing to log.
    System.setProperty("org.freemarker.loggerLibrary", "none");
    if (args.length > 0 && List.of("render", "check", "run", "submit").contains(args[0])) {
      Layout.prepareInBackground();
    }
    // Not System.out, which hides a failed write, and whose encoding follows the locale.
    System.exit(
        run(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            args));
  }

  static int run(OutputStream stdout, OutputStream stderr, String... args) {
    Output out = new Output(stdout);
    Output err = new Output(stderr);
    for (String arg : args) {
      if (MisreadText.is(arg)) {
        return MisreadText.refuse("the argument " + arg, err);
      }
    }
    // The handlers are classes, since lambdas for picocli's interfaces cannot be archived.
    int status =
        commandLine(args.length == 0 ? "" : args[0])
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Target.class, new SchedulerChoice.TargetName())
            .setExpandAtFiles(false)
            .setExecutionStrategy(new Execution())
            .setParameterExceptionHandler(new WrongCall())
            .setExecutionExceptionHandler(new Failure())
            .execute(args);
    boolean lost = out.checkError();
    if (lost) {
      err.println("error: cannot write to standard output");
    }
    err.flush();
    return lost && status == 0 ? ExitStatus.REFUSED : status;
  }

  /** Reading a command's annotations takes time, so only the one that is called is set up. */
  static CommandLine commandLine(String called) {
    CommandLine line = new CommandLine(new Main());
    for (String name : COMMANDS.containsKey(called) ? Set.of(called) : COMMANDS.keySet()) {
      line.addSubcommand(name, COMMANDS.get(name));
    }
    return line;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "jobwright "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
      };
    }
  }
}
