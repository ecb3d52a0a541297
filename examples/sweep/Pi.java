import java.util.Random;

/** Estimates pi from random points. It knows nothing of Jobwright. */
public class Pi {
  public static void main(String[] args) {
    int points = Integer.parseInt(args[0]);
    Random random = new Random(Long.parseLong(args[1]));
    int inside = 0;
    for (int i = 0; i < points; i++) {
      if (Math.hypot(random.nextDouble(), random.nextDouble()) < 1) {
        inside++;
      }
    }
    System.out.println(points + " points, seed " + args[1] + ": " + 4.0 * inside / points);
  }
}
