/** Puts an engine and a store together. */
@NullMarked
package dev.cdilock.internal.node;

import org.jspecify.annotations.NullMarked;
