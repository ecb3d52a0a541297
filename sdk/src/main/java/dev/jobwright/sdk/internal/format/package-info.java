/**
 * The kinds of file. The packages below define their keys once, for reader, writer and schema. Not
 * API.
 */
@NullMarked
package dev.jobwright.sdk.internal.format;

import org.jspecify.annotations.NullMarked;
