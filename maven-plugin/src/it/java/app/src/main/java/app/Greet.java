package app;

public class Greet {
  public static void main(String[] args) throws Exception {
    byte[] origin = Greet.class.getResourceAsStream("/origin.txt").readAllBytes();
    System.out.print(args[0] + " " + new String(origin));
    System.out.println(System.getProperty("java.class.path"));
  }
}
