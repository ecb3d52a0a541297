/** The keys and types that several kinds of file share. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.format.common;

import org.jspecify.annotations.NullMarked;
