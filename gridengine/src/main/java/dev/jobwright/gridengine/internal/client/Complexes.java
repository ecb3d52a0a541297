package dev.jobwright.gridengine.internal.client;

import dev.jobwright.gridengine.ResourceName;
import dev.jobwright.gridengine.ResourceName.Per;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what a site calls memory, GPUs and the like among the resources of {@code qconf -sc}. */
record Complexes(List<Complex> all) {
  /** In the order of preference. Univa's m_mem_free is consumable even where nobody uses it. */
  static final List<String> MEMORY =
      List.of(
          "mem",
          "memory",
          "h_vmem",
          "h_data",
          "h_rss",
          "mem_free",
          "virtual_free",
          "s_vmem",
          "mem_req",
          "ram",
          "m_mem_free");

  /** A job gets the default of a consumable, and cannot run without one that is forced. */
  record Complex(String name, String type, String relation, String consumable, boolean applies) {
    boolean isConsumable() {
      return !consumable.equals("NO");
    }

    /** A resource that is not consumed is only compared with what a node has. */
    ResourceName counted() {
      return ResourceName.of(
          name,
          switch (consumable) {
            case "YES" -> Per.SLOT;
            case "JOB" -> Per.JOB;
            default -> Per.NODE;
          });
    }
  }

  /** Keeps those that a job may ask for. */
  static Complexes parse(String table) {
    return new Complexes(
        table
            .lines()
            .map(line -> line.strip().split("\\s+", -1))
            .filter(row -> row.length >= 7 && row[4].matches("YES|FORCED"))
            .map(
                row ->
                    new Complex(
                        row[0],
                        row[2],
                        row[3],
                        row[5],
                        row[4].equals("FORCED") || Amounts.memory(row[6], 1).isPresent()))
            .toList());
  }

  Optional<ResourceName> memory() {
    return all.stream()
        .filter(one -> one.type().equals("MEMORY") && MEMORY.contains(one.name()))
        .filter(one -> one.isConsumable() || one.name().equals("mem_free"))
        .min(
            Comparator.comparing((Complex one) -> !one.isConsumable())
                .thenComparing(one -> !one.applies())
                .thenComparing(one -> MEMORY.indexOf(one.name())))
        .map(Complex::counted);
  }

  Optional<ResourceName> gpus() {
    return consumable("(n|num_?)?gpus?(_?cards?)?", "INT|DOUBLE|RSMAP")
        .or(() -> consumable("cuda", "INT|DOUBLE|RSMAP"));
  }

  Optional<ResourceName> disk() {
    return consumable("tmpfs|(local_?|h_)?(scratch|disk|tmp)(_?(free|space))?", "MEMORY");
  }

  /** The name of the resource whose value is the model of a node's GPUs. */
  Optional<String> gpuModel() {
    return all.stream()
        .filter(one -> one.type().endsWith("STRING"))
        .map(Complex::name)
        .filter(name -> name.matches("(?i)gpu_?(type|model|name)"))
        .findFirst();
  }

  Optional<String> exclusive() {
    return all.stream().filter(one -> one.relation().equals("EXCL")).map(Complex::name).findFirst();
  }

  private Optional<ResourceName> consumable(String names, String types) {
    return all.stream()
        .filter(one -> one.isConsumable() && one.type().matches(types))
        .filter(one -> one.name().matches("(?i)" + names))
        .findFirst()
        .map(Complex::counted);
  }
}
