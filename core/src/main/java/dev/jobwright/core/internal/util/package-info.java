/** Small helpers that know nothing about jobs. */
@NullMarked
package dev.jobwright.core.internal.util;

import org.jspecify.annotations.NullMarked;
