/** PBS as a service. Not API. */
@NullMarked
package dev.jobwright.pbs.internal;

import org.jspecify.annotations.NullMarked;
