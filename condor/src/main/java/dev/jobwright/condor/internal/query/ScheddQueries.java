package dev.jobwright.condor.internal.query;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The questions to one schedd. Each gives a whole answer, or throws {@link SchedulerException}. */
public record ScheddQueries(Transport host, Schedd schedd) {
  public List<JobAd> queue(String constraint) {
    return list("condor_q", List.of("-allusers", "-constraint", constraint));
  }

  /** One ad for each throttled cluster, which may have no job in the queue at present. */
  public List<JobAd> factories(String constraint) {
    return list("condor_q", List.of("-allusers", "-factory", "-constraint", constraint));
  }

  /**
   * Reads the history backwards.
   *
   * @param since holds for the first ad that need not be read
   * @param most ends the reading at so many matches
   */
  public List<JobAd> history(String constraint, Optional<String> since, OptionalInt most) {
    List<String> arguments = new ArrayList<>(List.of("-constraint", constraint));
    since.ifPresent(stop -> arguments.addAll(List.of("-since", stop)));
    most.ifPresent(count -> arguments.addAll(List.of("-match", Integer.toString(count))));
    return list("condor_history", arguments);
  }

  /** Whether one of the latest so many ads of the history matches. */
  boolean isRecent(String constraint, int ads) {
    List<String> arguments =
        List.of("-constraint", constraint, "-match", "1", "-scanlimit", Integer.toString(ads));
    return !list("condor_history", arguments).isEmpty();
  }

  /** The job that left the queue last. */
  Optional<JobAd> latestInHistory() {
    return list("condor_history", List.of("-match", "1")).stream().findFirst();
  }

  private List<JobAd> list(String tool, List<String> arguments) {
    List<String> form = List.of("-xml", "-attributes", JobAd.Field.ALL);
    Reply reply = schedd.run(host, tool, Copies.plusAll(arguments, form));
    if (!reply.succeeded() && reply.err().contains("HISTORY is not defined")) {
      throw SchedulerException.permanent(reply.complaint());
    }
    if (reply.succeeded() && reply.out().isBlank() && !reply.err().isBlank()) {
      throw new SchedulerException(
          tool + " wrote only to standard error: " + Report.quote(reply.err().strip()));
    }
    return AdXml.parse(tool, reply.orThrow(), tool.equals("condor_q"));
  }
}
