package dev.jobwright.core.internal.script;

/**
 * The finished shell code of one step.
 *
 * @param program what it runs, for a person to recognise it by
 * @param parallel whether it runs beside its neighbours; the last of them waits for all
 */
public record StepCode(String program, boolean parallel, String code) {}
