package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.syntax.ScheddName;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One schedd, and how HTCondor's tools are pointed at it.
 *
 * @param name empty for the host's own
 * @param overrules whether the host's settings may name another, and have to be overruled
 */
public record Schedd(String name, boolean overrules) {
  /** The one that the tools find by themselves. */
  static final Schedd DEFAULT = new Schedd("", false);

  /** The host's own, although its settings name another. */
  public static final Schedd LOCAL = new Schedd("", true);

  public static final String FUNCTIONS =
      ResourceFiles.of(file -> Schedd.class.getResourceAsStream(file)).shell("schedd.sh") + "\n";

  private static final Pattern SETTING = Pattern.compile("(?m)^schedd=(.*)$");

  /** The default one, if the name is empty. */
  public static Schedd named(String name) {
    return name.isEmpty() ? DEFAULT : new Schedd(name, true);
  }

  /** The one that the host's settings name. An address with a port is left to the tools. */
  public static Schedd configured(Transport host) {
    String out =
        host.run(
                Call.ofFunction("condor_config_val", FUNCTIONS, List.of("configured_schedd"))
                    .describedAs("condor_config_val SCHEDD_HOST SCHEDD_NAME"))
            .orThrow();
    Matcher setting = SETTING.matcher(out);
    if (!setting.find()) {
      throw new SchedulerException(
          "condor_config_val gave an answer that is not understood: " + Report.quote(out.strip()));
    }
    return setting.group(1).matches(ScheddName.PATTERN) ? named(setting.group(1)) : DEFAULT;
  }

  /** What follows the number in an id. */
  public String suffix() {
    return name.isEmpty() ? "" : "@" + name;
  }

  /** Shell code that has to run before a tool. It needs {@link #FUNCTIONS}. */
  public String selection() {
    return overrules ? "use_schedd " + Shell.BASH.quote(name) + "; " : "";
  }

  public List<String> command(String tool, List<String> arguments) {
    return Copies.plusAll(name.isEmpty() ? List.of(tool) : List.of(tool, "-name", name), arguments);
  }

  public Reply run(Transport host, String tool, List<String> arguments) {
    return host.run(
        Call.ofProgram(overrules ? FUNCTIONS + selection() : "", command(tool, arguments)));
  }
}
