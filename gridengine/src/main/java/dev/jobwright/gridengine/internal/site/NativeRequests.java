package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.site.NodeRequirement;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.gridengine.ResourceName;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a job asks for in Grid Engine's own words: hosts, and resources by their names. */
public final class NativeRequests {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}(?:\\.\\d*)?)([kmgtKMGT]?)");

  /** The value of a resource, and the field that gives it. */
  public record Given(String field, String value) {}

  private NativeRequests() {}

  public static Stream<Option> options(JobSpec job) {
    return Extensions.of(job).options().stream().flatMap(NativeRequests::items);
  }

  /** A hard request for this resource. */
  public static Optional<Given> resource(JobSpec job, String name) {
    List<String> options = Extensions.of(job).options();
    for (int i = 0; i < options.size(); i++) {
      for (Option item : items(options.get(i)).toList()) {
        if (item.key().equals("-l " + name)) {
          String value = item.value().orElse("").replaceFirst("^[^=]*=?", "");
          return Optional.of(new Given("gridengine.options[" + i + "]", value));
        }
      }
    }
    return Optional.ofNullable(Extensions.of(job).resources().get(name))
        .map(value -> new Given("gridengine.resources." + name, value));
  }

  /** What each of the job's nodes in this queue must be or have. */
  static List<NodeRequirement> ofNodes(JobSpec job, Site site, SiteQueue queue) {
    List<NodeRequirement> all = new ArrayList<>();
    // A whole queue counts as a host that is not known.
    List<String> hosts =
        job.queues().stream()
            .filter(
                name -> site.queues().isEmpty() || SiteFit.clusterQueue(name).equals(queue.name()))
            .map(name -> name.contains("@") ? name.split("@", 2)[1] : "*")
            .toList();
    NodeRequirement.hosts("queue", hosts, site).ifPresent(all::add);
    resource(job, "hostname")
        .or(() -> resource(job, "h"))
        .flatMap(host -> NodeRequirement.hosts(host.field(), List.of(host.value()), site))
        .ifPresent(all::add);
    GridEngineSite names = Extensions.of(site);
    names
        .memory()
        .flatMap(name -> amount(job, name, 1 << 20, NodeRequirement::memory))
        .ifPresent(all::add);
    names.gpus().flatMap(name -> amount(job, name, 1, NodeRequirement::gpus)).ifPresent(all::add);
    return all;
  }

  private static Optional<NodeRequirement> amount(
      JobSpec job, ResourceName name, int unit, BiFunction<String, Long, NodeRequirement> need) {
    Optional<Given> given = resource(job, name.name());
    Matcher amount = AMOUNT.matcher(given.map(Given::value).orElse(""));
    if (!amount.matches()) {
      return Optional.empty();
    }
    String suffix = amount.group(2);
    int power = suffix.isEmpty() ? 0 : "KMGT".indexOf(suffix.toUpperCase(Locale.ROOT)) + 1;
    double each =
        Double.parseDouble(amount.group(1))
            * Math.pow(suffix.matches("[kmgt]") ? 1000 : 1024, power);
    long slots = name.per() == ResourceName.Per.SLOT ? leastSlotsOnNode(job.resources()) : 1;
    long total = (long) Math.min(each * (double) slots / unit, 1e12);
    return Optional.of(need.apply(given.orElseThrow().field(), total));
  }

  private static long leastSlotsOnNode(Resources asked) {
    int tasks = ResourceMath.tasks(asked).orElse(1);
    int nodes = asked.maxNodes().orElse(ResourceMath.nodes(asked).orElse(tasks));
    return (long) Math.max(1, tasks / nodes) * asked.cpusPerTask().orElse(1);
  }

  private static Stream<Option> items(String text) {
    return DirectiveReader.options(text).stream().flatMap(option -> option.items().stream());
  }
}
