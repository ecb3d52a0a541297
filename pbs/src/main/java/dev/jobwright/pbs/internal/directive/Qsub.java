package dev.jobwright.pbs.internal.directive;

/** The options of {@code qsub}, by their letters. */
public final class Qsub {
  private static final String FLAGS = "fhIVXz";
  private static final String WITH_VALUE = "aAcCejJklmMNopPqrRSuvW";
  private static final String TORQUE_WITH_VALUE = "bdDFKLtTw";
  private static final String TORQUE_FLAGS = "nx";

  private Qsub() {}

  /** Whether PBS Professional and OpenPBS know it. */
  public static boolean isKnown(String letter) {
    return isIn(FLAGS + WITH_VALUE, letter);
  }

  /** Whether only Torque knows it. */
  public static boolean isTorques(String letter) {
    return isIn(TORQUE_WITH_VALUE + TORQUE_FLAGS, letter);
  }

  public static boolean takesValue(String letter) {
    return isIn(WITH_VALUE + TORQUE_WITH_VALUE, letter);
  }

  private static boolean isIn(String letters, String letter) {
    return letter.length() == 1 && letters.contains(letter);
  }
}
