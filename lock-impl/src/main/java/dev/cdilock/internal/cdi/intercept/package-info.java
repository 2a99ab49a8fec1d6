/** One call of a locked method, from its interceptor to its lock and back. */
@NullMarked
package dev.cdilock.internal.cdi.intercept;

import org.jspecify.annotations.NullMarked;
