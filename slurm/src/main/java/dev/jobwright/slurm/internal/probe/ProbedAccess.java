package dev.jobwright.slurm.internal.probe;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.slurm.internal.query.ScontrolRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The accounts and QOS that the probing user may name. An empty list means no restriction. */
record ProbedAccess(
    List<String> accounts,
    List<String> qos,
    Optional<String> defaultQos,
    List<String> qosAboveLimits) {

  /** Accounting may be absent or closed to users, and is then unknown. */
  static ProbedAccess of(Transport host, ScontrolRecord config) {
    if (!config.text("AccountingStorageType").contains("slurmdbd")) {
      return new ProbedAccess(List.of(), List.of(), Optional.empty(), List.of());
    }
    List<String> enforced = config.names("AccountingStorageEnforce");
    List<List<String>> allQos = table(host, 2, "qos", "format=name,flags");
    List<List<String>> own =
        table(
            host,
            3,
            "associations",
            "user=" + host.exec("id", "-un").orThrow().strip(),
            "cluster=" + config.text("ClusterName"),
            "format=account,qos,defaultqos");
    List<String> defaults = own.stream().map(row -> row.get(2)).distinct().toList();
    return new ProbedAccess(
        enforced.contains("associations") ? column(own, 0) : List.of(),
        enforced.contains("qos") ? column(own, 1) : column(allQos, 0),
        defaults.size() == 1
            ? Optional.of(defaults.get(0)).filter(name -> !name.isEmpty())
            : Optional.empty(),
        column(
            allQos.stream()
                .filter(row -> row.get(1).matches(".*Partition(TimeLimit|M..Nodes).*"))
                .toList(),
            0));
  }

  private static List<List<String>> table(Transport host, int columns, String... query) {
    Reply reply =
        host.exec(
            Copies.plusAll(
                List.of("sacctmgr", "--noheader", "--parsable2", "show"), List.of(query)));
    if (!reply.succeeded() && !reply.isLost()) {
      return List.of();
    }
    return reply
        .orThrow()
        .lines()
        .map(line -> List.of(line.split("\\|", -1)))
        .filter(row -> row.size() == columns)
        .toList();
  }

  private static List<String> column(List<List<String>> rows, int index) {
    return rows.stream()
        .flatMap(row -> Stream.of(row.get(index).split(",", -1)))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }
}
