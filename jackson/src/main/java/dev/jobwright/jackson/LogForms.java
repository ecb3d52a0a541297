package dev.jobwright.jackson;

import dev.jobwright.core.run.LogChunk;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.IOException;

/** What a job's logs have gained, for a tool that hands it on to a browser. */
final class LogForms {
  private LogForms() {}

  static LogChunk readChunk(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    LogChunk.Builder chunk = LogChunk.builder(fields.required("next", RunForms.POSITION.reader()));
    fields.optional("hasMore", Codecs.FLAG::read).ifPresent(chunk::hasMore);
    fields.optional("last", Codecs.FLAG::read).ifPresent(chunk::isLast);
    fields.optional("parts", Fields.list(LogForms::readPart)).ifPresent(chunk::parts);
    return chunk.build();
  }

  static void writeChunk(LogChunk chunk, Output out) throws IOException {
    out.begin();
    out.text("next", chunk.next().toString());
    out.flag("hasMore", chunk.hasMore());
    out.flag("last", chunk.isLast());
    out.list("parts", chunk.parts(), LogForms::writePart);
    out.end();
  }

  static LogChunk.Part readPart(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    String text = fields.required("text", Fields::text);
    LogChunk.Part part =
        fields.optional("stderr", Codecs.FLAG::read).orElse(false)
            ? LogChunk.Part.stderr(text)
            : LogChunk.Part.stdout(text);
    LogChunk.Part ofTask =
        fields.optional("task", Fields::integer).map(part::withTask).orElse(part);
    return fields.optional("startsOver", Codecs.FLAG::read).orElse(false)
        ? ofTask.startingOver()
        : ofTask;
  }

  static void writePart(LogChunk.Part part, Output out) throws IOException {
    out.begin();
    out.number("task", part.task());
    out.flag("stderr", part.isStderr());
    out.flag("startsOver", part.startsOver());
    out.text("text", part.text());
    out.end();
  }
}
