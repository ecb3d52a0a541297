package dev.jobwright.sdk.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.TestBed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Lets each command of a submission and its wait go wrong in each way. It takes a seeded sample of
 * {@code -Dfaults.trials} for each setting; a large number gives all.
 */
class FaultInjectionIT {
  private static final int TRIALS = Integer.getInteger("faults.trials", 4);
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final int AT_ONCE = 8;

  @ParameterizedTest
  @EnumSource(Setting.class)
  void noJobIsDuplicatedOrUnreportedAndNoEndIsWrong(Setting setting) throws InterruptedException {
    TestBed.open();
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    Map<Trial, Future<Boolean>> results = new LinkedHashMap<>();
    sample(setting).forEach(trial -> results.put(trial, threads.submit(trial::run)));
    threads.shutdown();

    List<String> failures = new ArrayList<>();
    int struck = 0;
    for (Map.Entry<Trial, Future<Boolean>> result : results.entrySet()) {
      try {
        struck += result.getValue().get() ? 1 : 0;
      } catch (ExecutionException e) {
        failures.add(result.getKey() + ": " + e.getCause());
        System.out.println(failures.get(failures.size() - 1));
      }
    }
    System.out.println(
        setting
            + ": "
            + results.size()
            + " trials, "
            + struck
            + " passed after a fault, "
            + failures.size()
            + " failed");

    assertThat(failures).isEmpty();
    assertThat(struck).isPositive();
  }

  private static List<Trial> sample(Setting setting) {
    Random random = new Random(SEED + setting.name().hashCode());
    List<Trial> all = new ArrayList<>();
    for (int position = 1; position <= setting.calls; position++) {
      for (Trial.Fault fault : Trial.Fault.values()) {
        all.add(new Trial(setting, position, fault, random.nextInt(1 << 20)));
      }
    }
    Collections.shuffle(all, random);
    return all.subList(0, Math.min(TRIALS, all.size()));
  }
}
