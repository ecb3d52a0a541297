package dev.jobwright.benchmarks;

import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The time that work and its baseline take when they run in turns. A shared machine's speed drifts
 * over minutes, and so affects both alike.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Turns {
  /** The time of the work, in all. */
  public double workMillis;

  /** The time of the baseline, in all. */
  public double baselineMillis;

  /** How often each was called. */
  public long calls;

  /** Called by JMH. */
  public Turns() {}

  /** Starts an iteration. */
  @Setup(Level.Iteration)
  public void reset() {
    workMillis = 0;
    baselineMillis = 0;
    calls = 0;
  }

  /** Calls each so many times. The result keeps the calls from being optimized away. */
  int take(int times, Callable<String> work, Callable<String> baseline) throws Exception {
    int length = 0;
    long start = System.nanoTime();
    for (int i = 0; i < times; i++) {
      length += work.call().length();
    }
    long middle = System.nanoTime();
    for (int i = 0; i < times; i++) {
      length += baseline.call().length();
    }
    add(times, (middle - start) / 1e6, (System.nanoTime() - middle) / 1e6);
    return length;
  }

  /** Adds the milliseconds that so many calls of each have taken. */
  void add(int times, double work, double baseline) {
    calls += times;
    workMillis += work;
    baselineMillis += baseline;
  }
}
