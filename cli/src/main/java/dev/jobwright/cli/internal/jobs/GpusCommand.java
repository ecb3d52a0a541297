package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.Json;
import dev.jobwright.cli.internal.options.HostOptions;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.spi.GpuStatus;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "gpus", description = "Lists the GPUs of an HTCondor pool, and how many are free.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class GpusCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A job file. Only the nodes with the GPUs that it asks for are listed.")
  private @Nullable Path file;

  @Option(
      names = "--on",
      paramLabel = "SCHEDULER",
      converter = SchedulerChoice.WithGpuQuery.class,
      completionCandidates = SchedulerChoice.WithGpuQuery.class,
      description =
          "The scheduler to query. One of: ${COMPLETION-CANDIDATES}. By default the"
              + " site's, or else the first of these.")
  private @Nullable SchedulerProvider chosen;

  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description = "Runs the query on this host, through ssh.")
  private @Nullable String destination;

  @Option(names = "--json", description = "Prints the nodes as JSON.")
  private boolean json;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    SchedulerChoice choice = new SchedulerChoice.WithGpuQuery();
    SchedulerProvider scheduler = choice.named(chosen, input.site()).orElseGet(choice::first);
    GpuStatus status =
        scheduler
            .gpuQuery()
            .orElseThrow()
            .ask(request(), input.reportedSite(), HostOptions.host(destination, input.site()));
    status.warnings().forEach(input::print);
    input.warnOfUnreadParameters();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.write(status.nodes().stream().map(GpusCommand::object).toList()));
    } else if (status.nodes().isEmpty()) {
      spec.commandLine().getErr().println("No node has " + (file == null ? "GPUs." : "such GPUs."));
    } else {
      printTable(status.nodes(), out);
    }
    return 0;
  }

  private Resources request() {
    if (file == null) {
      return Resources.builder().gpus(GpuRequest.perNode(1)).build();
    }
    Resources resources = input.site().applyDefaults(input.files().readJob(file)).resources();
    if (resources.gpus().isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          file + " has no \"gpus\": add that key, or leave the file out to list all");
    }
    return resources;
  }

  private static Map<String, Object> object(GpuStatus.Node node) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("name", node.name());
    object.put("gpus", node.gpus().count().orElseThrow());
    object.put("free", node.free());
    node.gpus().model().ifPresent(model -> object.put("model", model));
    node.gpus().memory().ifPresent(memory -> object.put("memoryBytes", memory.bytes()));
    node.gpus().capability().ifPresent(capability -> object.put("capability", capability));
    object.put("users", node.users());
    return object;
  }

  private static void printTable(List<GpuStatus.Node> nodes, PrintWriter out) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("NODE", "GPUS", "FREE", "MEMORY", "MODEL", "USERS"));
    for (GpuStatus.Node node : nodes) {
      rows.add(
          List.of(
              node.name(),
              String.valueOf(node.gpus().count().orElseThrow()),
              String.valueOf(node.free()),
              node.gpus().memory().map(GpusCommand::gibibytes).orElse("-"),
              node.gpus().model().orElse("-"),
              node.users().isEmpty() ? "-" : String.join(",", node.users())));
    }
    StringBuilder layout = new StringBuilder();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      layout.append("%-").append(width + 2).append('s');
    }
    rows.forEach(row -> out.println(layout.toString().formatted(row.toArray()).stripTrailing()));
  }

  private static String gibibytes(Memory memory) {
    return String.format(Locale.ROOT, "%.1fG", memory.toMebibytes() / 1024.0);
  }
}
