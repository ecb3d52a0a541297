package dev.jobwright.jackson;

import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.core.util.VersionUtil;

/**
 * Makes specs, their parts, ids, statuses and diagnostics work in an {@code ObjectMapper}, in JSON
 * and in YAML. {@code findAndRegisterModules()} finds it too. Immutable and thread-safe.
 *
 * <pre>{@code
 * ObjectMapper mapper = new ObjectMapper().registerModule(new JobwrightModule());
 * JobSpec job = mapper.readValue("{\"command\": [\"hostname\"]}", JobSpec.class);
 * }</pre>
 *
 * A spec has the form of its file, and a status the form that the command line prints, whatever the
 * mapper's naming strategy and inclusion settings are. A mistake in the input is a {@code
 * MismatchedInputException} whose cause is a {@link dev.jobwright.core.RefusedException} with all
 * diagnostics.
 */
public final class JobwrightModule extends com.fasterxml.jackson.databind.Module {
  /** Makes the module. */
  public JobwrightModule() {}

  @Override
  public String getModuleName() {
    return "jobwright";
  }

  @Override
  public Version version() {
    return VersionUtil.parseVersion(
        JobwrightModule.class.getPackage().getImplementationVersion(),
        "dev.jobwright",
        "jobwright-jackson");
  }

  @Override
  public void setupModule(SetupContext context) {
    context.addSerializers(FormSerializer.forValues());
    context.addKeySerializers(FormSerializer.forKeys());
    context.addDeserializers(FormDeserializer.forValues());
    context.addKeyDeserializers(FormDeserializer.forKeys());
  }
}
