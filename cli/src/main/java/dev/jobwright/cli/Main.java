package dev.jobwright.cli;

import dev.jobwright.cli.internal.build.BuildCommand;
import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Output;
import dev.jobwright.cli.internal.console.Verbosity;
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
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.sdk.Target;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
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
  private boolean verbose;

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
      if (isMisread(arg)) {
        return refuseMisread("the argument " + arg, err);
      }
    }
    int status =
        commandLine(args.length == 0 ? "" : args[0])
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Target.class, SchedulerChoice::target)
            .setExpandAtFiles(false)
            .setExecutionStrategy(Main::execute)
            .setParameterExceptionHandler((problem, all) -> WrongCall.report(problem))
            .setExecutionExceptionHandler(Main::explain)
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
    COMMANDS.forEach(
        (name, command) -> {
          if (name.equals(called) || !COMMANDS.containsKey(called)) {
            line.addSubcommand(name, command);
          }
        });
    return line;
  }

  private static int execute(ParseResult parsed) {
    CommandLine line = parsed.commandSpec().commandLine();
    String directory = System.getProperty("user.dir");
    if (isMisread(directory) && hasRelativePath(parsed)) {
      return refuseMisread("the current directory " + directory, line.getErr());
    }
    Verbosity verbosity = line.<Main>getCommand().verbose ? new Verbosity(line.getErr()) : null;
    try {
      return new CommandLine.RunLast().execute(parsed);
    } finally {
      if (verbosity != null) {
        verbosity.close();
      }
    }
  }

  /** Java decodes bytes that are invalid in the locale's encoding as U+FFFD. */
  private static boolean isMisread(String text) {
    return text.indexOf(0xFFFD) >= 0;
  }

  private static int refuseMisread(String what, PrintWriter err) {
    err.println("error: " + what + " is not text in this locale's encoding");
    err.println("  fix: set LC_ALL=C.UTF-8");
    err.flush();
    return CommandLine.ExitCode.USAGE;
  }

  /** Java resolves such a path against the directory's name as it has read it. */
  private static boolean hasRelativePath(ParseResult parsed) {
    return parsed.matchedArgs().stream()
            .filter(argument -> List.of(argument.auxiliaryTypes()).contains(Path.class))
            .flatMap(argument -> argument.stringValues().stream())
            .anyMatch(path -> !Path.of(path).isAbsolute())
        || parsed.subcommands().stream().anyMatch(Main::hasRelativePath);
  }

  private static int explain(Exception problem, CommandLine command, ParseResult parsed)
      throws Exception {
    if (problem instanceof SchedulerException failed) {
      return ExitStatus.report(failed, command);
    } else if (problem instanceof RefusedException refused) {
      refused.diagnostics().forEach(printer(command));
    } else if (problem instanceof InvalidPathException failed) {
      return refuseMisread("the path " + failed.getInput(), command.getErr());
    } else if (problem instanceof IOException failed) {
      command.getErr().println("error: " + describe(failed));
    } else if (problem instanceof UncheckedIOException failed) {
      command.getErr().println("error: " + describe(Objects.requireNonNull(failed.getCause())));
    } else {
      throw problem;
    }
    return ExitStatus.REFUSED;
  }

  /** A command that reads templates knows their files, so it prints its own diagnostics. */
  private static Consumer<Diagnostic> printer(CommandLine command) {
    for (Object mixin : command.getMixins().values()) {
      if (mixin instanceof InputOptions input) {
        return input::print;
      }
    }
    return command.getErr()::println;
  }

  /** Adds the cause to exceptions whose message is only a path. */
  private static String describe(IOException problem) {
    if (problem instanceof AccessDeniedException) {
      return problem.getMessage() + ": permission denied";
    } else if (problem instanceof FileAlreadyExistsException) {
      return problem.getMessage() + ": a file is in the way of this folder";
    } else if (problem instanceof NoSuchFileException) {
      return problem.getMessage() + ": no such file or folder";
    }
    return String.valueOf(problem.getMessage());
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
