/** Locks for code that runs outside CDI. */
@NullMarked
package dev.cdilock.redis;

import org.jspecify.annotations.NullMarked;
