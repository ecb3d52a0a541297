/** The interfaces that back ends implement, and what they are given. */
@NullMarked
package dev.jobwright.core.internal.spi;

import org.jspecify.annotations.NullMarked;
