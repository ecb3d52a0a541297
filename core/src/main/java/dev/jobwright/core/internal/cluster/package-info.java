/** The one client that every scheduler has, built from the packages before it. */
@NullMarked
package dev.jobwright.core.internal.cluster;

import org.jspecify.annotations.NullMarked;
