/** Runs a body once for each name: a lock, and a mark that says that the work is done. */
@NullMarked
package dev.cdilock.internal.once;

import org.jspecify.annotations.NullMarked;
