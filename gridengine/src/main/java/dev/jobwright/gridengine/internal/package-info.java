/** Grid Engine as a service of core. Not API. */
@NullMarked
package dev.jobwright.gridengine.internal;

import org.jspecify.annotations.NullMarked;
