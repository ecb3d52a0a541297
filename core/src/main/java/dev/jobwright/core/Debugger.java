package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * The debugger or profiler that a step runs under.
 *
 * <pre>{@code
 * Debugger.of(Tool.ROCGDB).withCommands("break main", "run", "backtrace")
 * Debugger.of(Tool.MAP).withReport("profile.map")
 * }</pre>
 */
@AutoValue
public abstract class Debugger {
  /** The programs that are known. More may be added. */
  public enum Tool {
    /** The GNU debugger. */
    GDB,
    /** AMD's gdb for ROCm. */
    ROCGDB,
    /** NVIDIA's gdb for CUDA. */
    CUDA_GDB,
    /** The debugger of Linaro Forge. */
    DDT,
    /** The profiler of Linaro Forge. */
    MAP
  }

  Debugger() {}

  /** The program. */
  public abstract Tool tool();

  /**
   * The commands that a gdb runs first. In a batch job it runs no others; the default is to run the
   * program, then print a backtrace.
   */
  public abstract List<String> commands();

  /** Whether Forge writes a report instead of connecting to the user's client. */
  public abstract boolean offline();

  /** The file that takes Forge's report; if empty, Forge names it. */
  public abstract Optional<Word> report();

  /** The module that provides Forge; if empty, the site's. */
  public abstract Optional<String> module();

  /** Further options, in the tool's own spelling. */
  public abstract List<Word> options();

  /** The tool with its default options. */
  public static Debugger of(Tool tool) {
    return new AutoValue_Debugger.Builder()
        .setTool(tool)
        .setCommands(List.of())
        .setOffline(false)
        .setOptions(List.of())
        .build();
  }

  /** The same with these commands for a gdb. */
  public final Debugger withCommands(String... commands) {
    for (String command : commands) {
      if (Require.notBlank("debugger.commands", command).contains("\n")) {
        throw Require.invalid(
            "debugger.commands",
            Report.quote(command) + " has several lines",
            "give one line for each command; put blocks in a file, and \"source\" it");
      }
    }
    return copy().setCommands(List.of(commands)).build();
  }

  /** The same Forge tool, writing a report instead of connecting to the user's client. */
  public final Debugger asOffline() {
    return copy().setOffline(true).build();
  }

  /** The same Forge tool, offline, writing its report to this file. */
  public final Debugger withReport(String file) {
    return withReport(Word.text(file));
  }

  /** The same Forge tool, offline, writing its report to this file. */
  public final Debugger withReport(Word file) {
    return asOffline().copy().setReport(Require.notEmpty("debugger.report", file)).build();
  }

  /** The same Forge tool, from this module. */
  public final Debugger withModule(String module) {
    return copy().setModule(Require.notBlank("debugger.module", module)).build();
  }

  /** The same with these options, one word each. */
  public final Debugger withOptions(String... options) {
    return withOptions(Words.texts(options));
  }

  /** The same with these options, one word each. */
  public final Debugger withOptions(List<Word> options) {
    return copy().setOptions(List.copyOf(options)).build();
  }

  abstract Builder copy();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder setTool(Tool tool);

    abstract Builder setCommands(List<String> commands);

    abstract Builder setOffline(boolean offline);

    abstract Builder setReport(Word file);

    abstract Builder setModule(String module);

    abstract Builder setOptions(List<Word> options);

    abstract Debugger build();
  }
}
