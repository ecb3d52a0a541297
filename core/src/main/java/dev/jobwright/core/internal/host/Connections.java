package dev.jobwright.core.internal.host;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/** This JVM's ssh connections to one host. It bounds them, and repeats those that were not made. */
final class Connections {
  /** By default sshd allows ten logins that are under way, and ten sessions on one connection. */
  private static final int MOST_AT_ONCE = 6;

  /** Fewer, so that long transfers leave room for status queries. */
  private static final int MOST_TRANSFERS = 4;

  private static final int TRIES = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private static final Map<List<String>, Connections> BY_HOST = new ConcurrentHashMap<>();

  private final Semaphore free = new Semaphore(MOST_AT_ONCE, /* fair= */ true);
  private final Semaphore freeForTransfers = new Semaphore(MOST_TRANSFERS, /* fair= */ true);
  private volatile boolean hasAnswered;

  private Connections() {}

  static Connections to(Transport host) {
    return BY_HOST.computeIfAbsent(host.address(), address -> new Connections());
  }

  Reply run(Transport host, Call call, Optional<Dialogue> dialogue) {
    try {
      Reply reply = tryOnce(host, call, dialogue);
      for (int tried = 1; tried < TRIES && reply.status() == Reply.UNREACHED; tried++) {
        // At random, so that clients that were turned away together do not come back together.
        long least = FIRST_PAUSE.toMillis() << (tried - 1);
        Thread.sleep(ThreadLocalRandom.current().nextLong(least, 2 * least));
        reply = tryOnce(host, call, dialogue);
      }
      return reply;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Reply(call.name(), Reply.UNREACHED, "", "the waiting thread was interrupted");
    }
  }

  private Reply tryOnce(Transport host, Call call, Optional<Dialogue> dialogue)
      throws InterruptedException {
    if (dialogue.isEmpty()) {
      return connect(host, call, dialogue);
    }
    freeForTransfers.acquire();
    try {
      return connect(host, call, dialogue);
    } finally {
      freeForTransfers.release();
    }
  }

  private Reply connect(Transport host, Call call, Optional<Dialogue> dialogue)
      throws InterruptedException {
    free.acquire();
    try {
      Reply reply = new Exchange(host, call, dialogue).run(hasAnswered);
      if (!reply.isLost()) {
        hasAnswered = true;
      }
      return reply;
    } finally {
      free.release();
    }
  }
}
