package dev.jobwright.core.internal.batch;

import java.util.Optional;

/**
 * One option in a batch script's header.
 *
 * @param text the option as its line has it, after the prefix
 * @param field the field of the job that asks for it
 */
public record Directive(String name, Optional<String> value, String text, String field) {}
