package dev.jobwright.sdk.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.TestBed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Lets each command of a submission and its wait go wrong in each way. It takes a seeded sample of
 * {@code -Dfaults.trials} for each setting; a large number gives all.
 */
class FaultInjectionIT {
  private static final int TRIALS = Integer.getInteger("faults.trials", 4);
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final int AT_ONCE = 16;

  @Test
  void noJobIsDuplicatedOrUnreportedAndNoEndIsWrong() throws InterruptedException {
    TestBed.open();
    List<Trial> trials = new ArrayList<>();
    Stream.of(Setting.values()).forEach(setting -> trials.addAll(sample(setting)));
    // Mixed, so that both schedulers are busy all the time.
    Collections.shuffle(trials, new Random(SEED));
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    Map<Trial, Future<Boolean>> results = new LinkedHashMap<>();
    trials.forEach(trial -> results.put(trial, threads.submit(trial::run)));
    threads.shutdown();

    List<String> failures = new ArrayList<>();
    Map<Setting, Integer> struck = new EnumMap<>(Setting.class);
    for (Map.Entry<Trial, Future<Boolean>> result : results.entrySet()) {
      try {
        if (result.getValue().get()) {
          struck.merge(result.getKey().setting(), 1, Integer::sum);
        }
      } catch (ExecutionException e) {
        failures.add(result.getKey() + ": " + e.getCause());
        System.out.println(failures.get(failures.size() - 1));
      }
    }
    System.out.println(trials.size() + " trials; passed after a fault: " + struck);

    assertThat(failures).isEmpty();
    assertThat(struck).containsOnlyKeys(Setting.values());
  }

  private static List<Trial> sample(Setting setting) {
    Random random = new Random(SEED + setting.name().hashCode());
    List<Trial> all = new ArrayList<>();
    setting.calls.forEach(
        (command, calls) -> {
          for (int position = 1; position <= calls; position++) {
            for (Trial.Fault fault : Trial.Fault.values()) {
              all.add(new Trial(setting, command, position, fault, random.nextInt(1 << 20)));
            }
          }
        });
    Collections.shuffle(all, random);
    return all.subList(0, Math.min(TRIALS, all.size()));
  }
}
