package dev.jobwright.contract;

/** Takes as many mebibytes of heap as its argument says. A negative number fails it otherwise. */
final class HeapFiller {
  private HeapFiller() {}

  public static void main(String[] args) {
    System.out.println(new byte[Integer.parseInt(args[0]) << 20].length);
  }
}
