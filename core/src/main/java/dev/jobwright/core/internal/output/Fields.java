package dev.jobwright.core.internal.output;

import java.util.Map;
import java.util.Set;

/**
 * A template's value with a fixed set of fields. Reading another is an error even with a default,
 * which would hide a misspelling.
 *
 * @param optional the fields that may be missing
 */
public record Fields(Map<String, ?> values, Set<String> optional) {}
