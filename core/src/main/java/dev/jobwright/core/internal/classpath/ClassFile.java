package dev.jobwright.core.internal.classpath;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a launch needs to know of a class, read as chapter 4 of the JVM's specification says.
 * Reflection would refuse a class that is newer than this JVM, or whose libraries only the node
 * has.
 *
 * @param name in internal form, with slashes
 * @param release the oldest Java that loads it
 */
record ClassFile(
    String name, Optional<String> superclass, int release, boolean preview, Main main) {
  /** The best kind of main method that a class declares. */
  enum Main {
    NONE,
    /** Not public, not static or without parameters. */
    SINCE_25,
    CLASSIC
  }

  private static final int MAGIC = 0xCAFEBABE;
  private static final int PREVIEW = 0xFFFF;
  private static final int VERSION_OF_RELEASE_0 = 44;
  private static final String TAKES_ARGUMENTS = "([Ljava/lang/String;)V";

  static ClassFile read(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    if (in.readInt() != MAGIC) {
      throw new IOException("it is no class file");
    }
    boolean preview = in.readUnsignedShort() == PREVIEW;
    int release = in.readUnsignedShort() - VERSION_OF_RELEASE_0;
    Map<Integer, String> texts = readConstants(in);
    in.skipNBytes(2);
    String name = texts.getOrDefault(in.readUnsignedShort(), "");
    Optional<String> superclass = Optional.ofNullable(texts.get(in.readUnsignedShort()));
    in.skipNBytes(2L * in.readUnsignedShort());
    readMembers(in, texts); // The fields.
    return new ClassFile(name, superclass, release, preview, readMembers(in, texts));
  }

  /** The texts of the constant pool, and the names of its classes, by their indexes. */
  private static Map<Integer, String> readConstants(DataInputStream in) throws IOException {
    Map<Integer, String> texts = new HashMap<>();
    Map<Integer, Integer> classes = new HashMap<>();
    int count = in.readUnsignedShort();
    for (int index = 1; index < count; index++) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> texts.put(index, in.readUTF());
        case 7 -> classes.put(index, in.readUnsignedShort());
        case 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
        case 5, 6 -> {
          in.skipNBytes(8);
          index++; // A long or double takes two places.
        }
        default -> throw new IOException("it has a constant of the unknown kind " + tag);
      }
    }
    classes.forEach((index, name) -> texts.put(index, texts.getOrDefault(name, "")));
    return texts;
  }

  private static Main readMembers(DataInputStream in, Map<Integer, String> texts)
      throws IOException {
    Main best = Main.NONE;
    for (int members = in.readUnsignedShort(); members > 0; members--) {
      int flags = in.readUnsignedShort();
      boolean named = "main".equals(texts.get(in.readUnsignedShort()));
      String type = texts.getOrDefault(in.readUnsignedShort(), "");
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        in.skipNBytes(2);
        in.skipNBytes(Integer.toUnsignedLong(in.readInt()));
      }
      if (named && best != Main.CLASSIC && !Modifier.isPrivate(flags)) {
        if (type.equals(TAKES_ARGUMENTS) && Modifier.isPublic(flags) && Modifier.isStatic(flags)) {
          best = Main.CLASSIC;
        } else if (type.equals(TAKES_ARGUMENTS) || type.equals("()V")) {
          best = Main.SINCE_25;
        }
      }
    }
    return best;
  }
}
