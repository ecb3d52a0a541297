/** Folders of templates: reading the user's, and writing the standard ones. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.templates;

import org.jspecify.annotations.NullMarked;
