package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A queue, a host or another object as qconf shows it: a key and its value on each line. */
record Settings(Map<String, String> values) {
  static final Settings NONE = new Settings(Map.of());

  /** Each begins with the key that the first one begins with. */
  static List<Settings> parse(String text) {
    List<Settings> all = new ArrayList<>();
    String firstKey = "";
    for (String line : text.replaceAll("\\s*\\\\\n\\s*", " ").lines().toList()) {
      String[] words = line.strip().split("\\s+", 2);
      if (words.length == 2) {
        if (all.isEmpty() || words[0].equals(firstKey)) {
          firstKey = words[0];
          all.add(new Settings(new HashMap<>()));
        }
        all.get(all.size() - 1).values.put(words[0], words[1]);
      }
    }
    return all;
  }

  /** Those of a queue on one host; none if it is gone, or qconf is not for users. */
  static Settings ofQueue(Commands commands, String instance) {
    Reply reply =
        commands
            .host()
            .run(Call.ofProgram(Commands.ENVIRONMENT, List.of("qconf", "-sq", instance)));
    if (reply.isLost()) {
      throw reply.failure();
    }
    return parse(reply.succeeded() ? reply.out() : "").stream().findFirst().orElse(NONE);
  }

  /** Empty if it is missing, or none. */
  String text(String key) {
    String value = values.getOrDefault(key, "");
    return value.equalsIgnoreCase("NONE") ? "" : value;
  }

  /** The words of a list. In a queue, that includes those for single hosts: {@code a,[n1=b c]}. */
  List<String> words(String key) {
    return Stream.of(text(key).replaceAll("\\[[^=\\]]*=|\\]", " ").split("[ ,]+", -1))
        .filter(word -> !word.isEmpty() && !word.equalsIgnoreCase("NONE"))
        .distinct()
        .toList();
  }
}
